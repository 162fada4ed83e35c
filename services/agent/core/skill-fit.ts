// Holds the Skills' results against the question, and says first what they leave unanswered.
import type { SkillCall } from './fieldwork.js';
import { namedFigures } from './figures.js';
import { hasFindings, hasMeasured } from './findings.js';
import type { Inquiry } from './inquiry.js';
import type { Dimension } from './measure/index.js';
import {
  askOf,
  cannotAnswer,
  CERTAINTY,
  doubtsOf,
  entityOf,
  isFlagged,
  unresolvedCompounds,
  wantingOtherUnits,
  type Token,
  type Understanding,
  type Voice,
} from './narrow/index.js';
import type { Question } from './question.js';
import { asksForAChange, asksInGeneral } from './question-kind.js';
import { SKILLS_OF } from './routing.js';
import { figuresAbout, unspokenOf } from './unspoken.js';

export interface Lead {
  before?: string[];
  /** After the Skills' summaries. */
  after?: string[];
  certainty?: number;
}

/** How a summary speaks of what "which thread" or "which core" asks for. */
const NAMED_AS: Partial<Record<Dimension, RegExp>> = {
  thread: /\bthread\b/,
  cpu: /\bCPU \d/,
  core: /\bcores?\b/,
};

const textsOf = (tokens: Token[]): string[] => tokens.map(({ text }) => text);

/** It wants a verdict or a cause, which is what a Skill gives, and no single fact. */
export const wantsJudgement = (query: string, tokens: Token[]): boolean =>
  isFlagged(tokens, 'judges', 'complains', 'breakdown') ||
  asksForAChange(query) ||
  ([undefined, 'which', 'whether'].includes(askOf(tokens)) &&
    asksInGeneral(query) &&
    !tokens.some(({ fn }) => fn));

/** No Skill takes a threshold, an exception, a CPU or a question of when, or relates two things. */
function beyondSkills({ tokens, reading }: Understanding, main: SkillCall[]): string[] {
  const isDisplay = isFlagged(tokens, 'displays');
  const words = tokens.filter(
    ({ text, ask, filter, flag, fn, window }) =>
      (window?.startMs !== undefined && window.startMs === window.endMs) ||
      (fn === 'max' && isFlagged(tokens, 'rate')) ||
      ((ask === 'when' || fn === 'first' || fn === 'last') && !isDisplay) ||
      (ask === 'who' && reading?.request.entity === 'launch') ||
      flag === 'except' ||
      (flag === 'relates' && !(isDisplay && /^(until|till|before)$/i.test(text))) ||
      (filter?.over ?? filter?.under ?? filter?.cpu) !== undefined,
  );

  const rates = textsOf(tokens.filter(({ flag }) => flag === 'rate' || flag === 'relates'));
  const { entity = 'launch' } = reading?.request ?? {};
  const isOfTheseSkills = main.some(({ analysed }) => SKILLS_OF[entity]?.includes(analysed.skillId));
  const unmet =
    entity !== 'launch' && (askOf(tokens) !== 'whether' || isOfTheseSkills) ? (reading?.unmet ?? []) : [];
  // Two Skills' figures do not say how much of one lies in the other.
  const second = entityOf(tokens) === 'several' ? tokens.filter(({ entity }) => entity).slice(-1) : [];
  const units = main.flatMap(({ analysed }) =>
    analysed.metrics.flatMap(({ unit, value }) => (value === null ? [] : unit)),
  );
  const summaries = main.map(({ analysed }) => analysed.summary).join(' ');
  const unnamed = tokens.filter(
    ({ noun, ask }, at) =>
      (ask ?? tokens[at - 1]?.ask) === 'which' && noun && NAMED_AS[noun]?.test(summaries) === false,
  );
  return [
    ...textsOf([...words, ...second, ...unnamed]),
    ...unmet.filter((text) => !rates.includes(text)),
    ...wantingOtherUnits(tokens, units),
  ];
}

/** A launch that never reported itself fully drawn has no such time, and its first frame's is no answer. */
function fullDisplayOf(inquiry: Inquiry, voice: Voice, main: SkillCall[]): Lead {
  const label = voice.say('Time to full display:', '完全显示耗时');
  const figures = main.flatMap((call) => {
    const keys = call.analysed.metrics.filter(({ key }) => key === 'startup.fully_drawn_ms');
    return namedFigures(inquiry, call, new Map(keys.map(({ key }) => [key, label])));
  });
  if (figures.length > 0) return { before: figures.map((figure) => voice.sentence(figure)) };
  const lack = voice.say(
    'This trace cannot answer that: it has no time to full display, which ends when the app calls `reportFullyDrawn`.',
    '这份 trace 无法回答该问题：其中没有完全显示耗时的数据，它以应用调用 `reportFullyDrawn` 为终点。',
  );
  return { before: [lack], certainty: 0 };
}

export function fitOf(
  inquiry: Inquiry,
  voice: Voice,
  { query }: Question,
  understood: Understanding,
  all: SkillCall[],
): Lead {
  const { tokens } = understood;
  const main = all.filter(hasMeasured);
  // Where the question's own Skill lacks its data, the answer already begins by saying so.
  if (main[0] !== all[0] || (main.length < all.length && !main.some(hasFindings)))
    return { certainty: CERTAINTY.unsure };
  const ask = askOf(tokens);
  const isJudged = wantsJudgement(query, tokens);
  // What another Skill says of animations is not said of "the launch animation".
  const ofLaunches = main.filter(({ analysed }) => SKILLS_OF.launch?.includes(analysed.skillId));
  const speaking =
    !isJudged && ofLaunches.length > 0 && unresolvedCompounds(tokens).length > 0 ? ofLaunches : main;
  const calls = ask === 'share' || /how much of|占/i.test(query) ? main.slice(0, 1) : speaking;
  const { keywords, strangers } = unspokenOf(inquiry, query, tokens, calls, isJudged);
  const beyond = isJudged ? [] : beyondSkills(understood, calls);
  const asked = strangers.filter(({ isAside }) => !isAside);
  // A Skill's verdict covers its keywords, though its summary may give no figure for them.
  const unspoken = ask === 'whether' ? asked : isJudged ? [] : [...keywords, ...asked];

  if (beyond.length === 0 && unspoken.length > 0 && !isFlagged(tokens, 'displays')) {
    const unit = ask === 'count' ? 'count' : isFlagged(tokens, 'time') ? 'ms' : undefined;
    const figures =
      unit && ask !== 'whether' ? figuresAbout(inquiry, voice, textsOf(unspoken), unit, calls) : [];
    if (figures.length > 0) return { before: figures };
  }
  if (beyond.length + unspoken.length > 0)
    return {
      before: [cannotAnswer([...textsOf(unspoken), ...beyond], voice)],
      certainty: CERTAINTY.ofAnotherQuestion,
    };

  const lead =
    !isJudged && tokens.some(({ is }) => is === 'fully drawn') ? fullDisplayOf(inquiry, voice, main) : {};
  const doubts = doubtsOf(
    tokens.filter(({ mended }) => mended),
    textsOf(strangers),
    voice,
  );
  if (doubts.length === 0) return lead;
  const ids = main.map(({ analysed }) => `\`${analysed.skillId}\``).join(voice.say(', ', '、'));
  const asRead = voice.sentence(
    voice.say(`I read this as a question for ${ids}`, `理解为：由 ${ids} 回答的问题`),
    ...doubts,
  );
  return { before: [asRead, ...(lead.before ?? [])], certainty: lead.certainty ?? CERTAINTY.unsure };
}
