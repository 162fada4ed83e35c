import { distinct } from '../../platform/collections.js';
import { keywordsOf, type Skill } from './definition.js';
import { timeBudget } from './time-limit.js';

const MAX_QUESTION_LENGTH = 2000;
const PATTERN_MS = { inAll: 200, forEachSkill: 100 };
/** A keyword scores its length in words. */
const SCORES = { id: 10, pattern: 2, insideALongerKeyword: 0.25 };

/** Chinese has no spaces, so each of its characters is a token. */
const TOKEN = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu;
const HAN = /\p{sc=Han}/u;
/** `com.example.memory` is an app, and says nothing of the question. */
const PACKAGE_NAME = /(?<![\w.])[a-z]\w*(?:\.\w+){2,}/gi;

export interface IntentMatch {
  skill: Skill;
  score: number;
  /** The Skill's id, keywords and patterns that the question holds. */
  matched: string[];
}

/** Enough for "dropped frames" to meet "drops a frame" word by word, and "janky" to meet "jank". */
export const stem = (word: string): string =>
  word
    .replace(/(?<=...)(?:ies|ing|ed|es|(?<!s)s)$|(?<=....)y$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..)(\D)\1$/, '$1');

const tokensOf = (text: string): string[] =>
  (text.normalize('NFKC').toLowerCase().match(TOKEN) ?? []).map(stem);
const spaced = (tokens: string[]): string => ` ${tokens.join(' ')} `;

interface Phrase {
  keyword: string;
  text: string;
  words: number;
}

const PHRASES = new WeakMap<Skill, Phrase[]>();

/** A Skill's keywords in the form of a question's text. "scroll" and "scrolling" are one. */
function phrasesOf(skill: Skill): Phrase[] {
  const known = PHRASES.get(skill);
  if (known) return known;
  const byText = new Map<string, Phrase>();
  for (const keyword of keywordsOf(skill)) {
    const tokens = tokensOf(keyword);
    const words = tokens.reduce((sum, token) => sum + (HAN.test(token) ? 0.5 : 1), 0);
    const text = spaced(tokens);
    if (words > 0 && !byText.has(text)) byText.set(text, { keyword, text, words });
  }
  const phrases = [...byText.values()];
  PHRASES.set(skill, phrases);
  return phrases;
}

/** The phrases that stand somewhere in the text outside a longer one, as "frame" does not in "first frame". */
function freeStanding(phrases: string[], text: string): Set<string> {
  const free = new Set<string>();
  /** For each position, how far the phrases that begin at or before it reach. */
  const reach = new Uint32Array(text.length);
  for (const phrase of phrases.toSorted((a, b) => b.length - a.length)) {
    for (let start = text.indexOf(phrase); start >= 0; start = text.indexOf(phrase, start + 1)) {
      const end = start + phrase.length;
      if ((reach[start] ?? 0) >= end) continue;
      free.add(phrase);
      for (let at = start; at < end; at++) reach[at] = Math.max(reach[at] ?? 0, end);
    }
  }
  return free;
}

export const requiredInputs = ({ inputs = [] }: Skill): string[] =>
  inputs.filter((input) => input.required && input.default === undefined).map(({ name }) => name);

/**
 * The Skills whose triggers a question meets, best first. Among equals, one that needs no input comes first,
 * and then the one that lists the keyword earlier. Patterns that run out of time do not match.
 */
export function matchIntent(wholeQuestion: string, skills: Skill[]): IntentMatch[] {
  const question = wholeQuestion.slice(0, MAX_QUESTION_LENGTH);
  const text = spaced(tokensOf(question.replaceAll(PACKAGE_NAME, ' app ')));
  const names = new Set(question.toLowerCase().match(/\w+(?:[.-]\w+)*/g));
  const candidates = skills
    .filter(({ steps }) => steps.length > 0)
    .map((skill) => ({ skill, found: phrasesOf(skill).filter((phrase) => text.includes(phrase.text)) }));
  const free = freeStanding(distinct(candidates.flatMap(({ found }) => found.map(({ text }) => text))), text);
  const inTime = timeBudget(PATTERN_MS.inAll, PATTERN_MS.forEachSkill);

  return candidates
    .map(({ skill, found }) => {
      const patterns = skill.triggers?.patterns ?? [];
      const search = () => patterns.find((source) => new RegExp(source, 'i').test(question));
      const pattern = patterns.length > 0 ? inTime(search, () => undefined) : undefined;
      // An id of one plain word is likelier to be that word.
      const isNamed = /[_.-]/.test(skill.name) && names.has(skill.name.toLowerCase());
      const hits = [
        ...(isNamed ? [{ trigger: skill.name, score: SCORES.id }] : []),
        ...found.map(({ keyword, text, words }) => ({
          trigger: keyword,
          score: words * (free.has(text) ? 1 : SCORES.insideALongerKeyword),
        })),
        ...(pattern ? [{ trigger: pattern, score: SCORES.pattern }] : []),
      ];
      return {
        skill,
        score: hits.reduce((sum, { score }) => sum + score, 0),
        matched: hits.map(({ trigger }) => trigger),
        place: placeOf(skill, found[0]?.keyword ?? ''),
      };
    })
    .filter(({ score }) => score > 0)
    .sort(
      (a, b) =>
        b.score - a.score ||
        requiredInputs(a.skill).length - requiredInputs(b.skill).length ||
        a.place - b.place ||
        (a.skill.name < b.skill.name ? -1 : 1),
    )
    .map(({ skill, score, matched }) => ({ skill, score, matched }));
}

/** Where a keyword stands in the list of its own language. */
function placeOf({ triggers: { keywords = [] } = {} }: Skill, keyword: string): number {
  const lists = Array.isArray(keywords) ? [keywords] : Object.values(keywords);
  return lists.find((list) => list.includes(keyword))?.indexOf(keyword) ?? 0;
}
