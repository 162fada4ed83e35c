// What goes before the Skills' own words, where those would not answer the question as it was put.
import type { SkillCall } from './fieldwork.js';
import { hasFindings, hasMeasured, isLopsided } from './findings.js';
import type { Inquiry } from './inquiry.js';
import { ENTITIES } from './measure/index.js';
import {
  answerNarrowly,
  askOf,
  isFlagged,
  quoted,
  scenesByTimeLost,
  type Desk,
  type Token,
  type Understanding,
  type Voice,
} from './narrow/index.js';
import type { Question } from './question.js';
import { asksForAFact } from './question-kind.js';
import { isOpenEnded } from './routing.js';
import { figuresAbout, unspokenOf } from './unspoken.js';

export interface Lead {
  before?: string[];
  /** After the Skills' summaries. */
  after?: string[];
  certainty?: number;
}

/** The kind of scene that each Skill is about. */
const SCENES: Record<string, string> = {
  startup_analysis: 'launch',
  startup_detail: 'launch',
  startup_slow_reasons: 'launch',
  scrolling_analysis: 'frames',
  scroll_session_analysis: 'frames',
};
/** Words that are a Skill's keywords, and yet say nothing of what was slow. */
const NAMES_FRAMES = /scroll|frame|jank|fling|swipe|list|feed|animat|stutter|chop|hitch|滑|滚|帧|列表|动画/i;
const NAMES_A_LAUNCH = /\bopen|launch|start|boot|(show|come) up|first screen|打开|点开|启动|进入应用/i;
const ANSWERS_ANOTHER_QUESTION = 0.3;
const MAX_TERSE_WORDS = 2;

async function symptomOf(
  desk: Desk,
  { query, packageName, range }: Question,
  { tokens }: Understanding,
  main: SkillCall[],
  isSurvey: boolean,
): Promise<string[]> {
  const isAboutScenes = isSurvey || main.every(({ analysed }) => analysed.skillId in SCENES);
  const hasFault = main.some((call) => hasFindings(call) || isLopsided(call));
  const asksWhy = isFlagged(tokens, 'judges') && (isSurvey || askOf(tokens) !== 'whether');
  const isSymptom = isFlagged(tokens, 'complains', 'breakdown') || (asksWhy && hasFault);
  if (!isAboutScenes || !isSymptom || askOf(tokens) === 'count') return [];
  const kind = NAMES_A_LAUNCH.test(query) ? 'launch' : NAMES_FRAMES.test(query) ? 'frames' : undefined;
  const window = range && { startTs: range.start, endTs: range.end };
  return scenesByTimeLost(desk, { kind, process: packageName }, window);
}

/** A figure, a name or a time is wanted. A bare "battery temp?" wants one too. */
function wantsAFact(query: string, tokens: Token[]): boolean {
  const ask = askOf(tokens);
  if (ask === undefined) return tokens.length <= MAX_TERSE_WORDS && /[?？]\s*$/.test(query);
  return ask === 'which' ? asksForAFact(query) || tokens.some(({ fn }) => fn) : ask !== 'whether';
}

/** Gives the fact that was asked for, or says that it cannot, where the Skills' summaries leave it out. */
function factOf(
  inquiry: Inquiry,
  voice: Voice,
  question: Question,
  tokens: Token[],
  main: SkillCall[],
): Lead {
  // Where a Skill lacks its data, the answer already begins by saying so.
  if (!main.every(hasMeasured) || !wantsAFact(question.query, tokens)) return {};
  // Two Skills' figures do not make a share of one in the other.
  const calls = askOf(tokens) === 'share' || /how much of|占/i.test(question.query) ? main.slice(0, 1) : main;
  const unspoken = unspokenOf(inquiry, question.query, tokens, calls);
  if (unspoken.length === 0) return {};
  const isATime = askOf(tokens) === 'amount' && isFlagged(tokens, 'time');
  const figures = isATime && question.language === 'en' ? figuresAbout(inquiry, unspoken, 'ms', calls) : [];
  if (figures.length > 0) return { before: figures };
  const subject = quoted(unspoken, voice);
  return {
    before: [
      voice.say(
        `I cannot answer the part ${subject} of this question directly. What follows is the nearest analysis.`,
        `无法回答问题中 ${subject} 这一部分。以下是最接近的分析。`,
      ),
    ],
    certainty: ANSWERS_ANOTHER_QUESTION,
  };
}

export async function leadOf(
  inquiry: Inquiry,
  desk: Desk,
  question: Question,
  understood: Understanding,
  main: SkillCall[],
  isSurvey: boolean,
): Promise<Lead> {
  const { voice } = desk;
  const { tokens, reading } = understood;
  if (!main.some(hasMeasured)) return { certainty: 0 };
  const { entity, name } = reading?.request ?? {};
  const isCertainName = tokens.some((token) => token.name === name && !token.isGuess);
  if (reading && reading.unmet.length === 0 && isFlagged(tokens, 'judges', 'breakdown')) {
    const isOneFrame = entity === 'frame' && (name !== undefined || understood.isFollowUp);
    const measured =
      isOneFrame || (entity === 'slice' && name) ? await answerNarrowly(desk, tokens, reading) : undefined;
    if (measured?.certainty)
      return isCertainName || isOneFrame ? { before: measured.paragraphs } : { after: measured.paragraphs };
  }
  if (
    reading &&
    isOpenEnded(tokens, reading) &&
    !tokens.some(({ unknown, flag }) => unknown ?? flag === 'judges')
  ) {
    const measured = await answerNarrowly(desk, tokens, reading);
    if (measured?.certainty) return { before: measured.paragraphs.slice(0, 1) };
  }
  const before = await symptomOf(desk, question, understood, main, isSurvey);
  if (
    isSurvey &&
    isFlagged(tokens, 'complains') &&
    !main.some(hasFindings) &&
    !(await desk.names.holds(ENTITIES.scene.recorded))
  )
    return {
      before: [
        voice.say(
          'This trace cannot show what felt slow: it has no launches, frames or taps.',
          '这份 trace 无法说明哪里慢：其中没有启动、帧或点击数据。',
        ),
      ],
      certainty: 0,
    };
  if (before.length > 0 || isFlagged(tokens, 'judges', 'complains', 'breakdown')) return { before };

  // No Skill takes a threshold, an exception, a CPU or a question of when.
  const beyond = tokens.filter(
    ({ ask, filter, flag }) =>
      ask === 'when' || flag === 'except' || (filter?.over ?? filter?.under ?? filter?.cpu) !== undefined,
  );
  const isFact = ![undefined, 'whether'].includes(askOf(tokens));
  const unmet =
    entity === 'launch' || !isFact
      ? []
      : (reading?.unmet ?? []).filter(
          (text) => !tokens.some((token) => token.text === text && token.flag === 'rate'),
        );
  const words = [...new Set([...beyond.map(({ text }) => text), ...unmet])];
  if (isFlagged(tokens, 'displays')) return {};
  // A bare "overview?" names no Skill, and wants no single fact.
  if (words.length === 0 && isSurvey && !askOf(tokens)) return {};
  if (words.length === 0) return factOf(inquiry, voice, question, tokens, main);
  const part = quoted(words, voice);
  return {
    before: [
      voice.say(
        `I cannot answer the part ${part} of this question. What follows is the nearest analysis, which leaves it out.`,
        `无法回答问题中 ${part} 这一部分。以下是最接近的分析，未考虑该部分。`,
      ),
    ],
    certainty: ANSWERS_ANOTHER_QUESTION,
  };
}
