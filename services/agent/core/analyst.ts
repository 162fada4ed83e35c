import { matchIntent, type IntentMatch } from '../../analysis/skills/intent.js';
import { escapeMarkdown } from '../../platform/text.js';
import type { SkillCall } from './fieldwork.js';
import { frameRateOf } from './figures.js';
import { hasMeasured, SLICES } from './findings.js';
import type { Inquiry } from './inquiry.js';
import {
  answerNarrowly,
  askOf,
  CERTAINTY,
  isFlagged,
  PACKAGE,
  tokensOf,
  understand,
  Voice,
  type Desk,
  type Understanding,
} from './narrow/index.js';
import { leadOf } from './lead.js';
import type { Draft, Question } from './question.js';
import { asksForAChange, asksForAFact, asksIfAtFault, asksInGeneral, asksYesOrNo } from './question-kind.js';
import { resolveNames } from './resolve-names.js';
import { isForMeasuring, SKILLS_OF } from './routing.js';
import { appNamedIn, rangeOf, windowIn } from './scope.js';
import { wantsJudgement } from './skill-fit.js';
import { causesOf, lookCloser, run, runAll, subjectsOf, survey } from './skill-work.js';
import { WORDING } from './wording.js';
import { writeUp } from './write-up.js';

const deskOf = (inquiry: Inquiry, { language }: Question): Desk => ({
  names: inquiry.names(),
  voice: new Voice(language === 'zh-CN'),
  // A round trip through JSON drops the slots that are not set.
  measure: async (request) =>
    'result' in (await inquiry.call('measure', JSON.parse(JSON.stringify(request))))
      ? inquiry.measurements.at(-1)
      : undefined,
});

/** The question with the app and the time that its words give. */
async function scoped(inquiry: Inquiry, asked: Question, all: IntentMatch[]) {
  const words = WORDING[asked.language];
  const typed = tokensOf(asked.query);
  const known = asked.packageName ?? PACKAGE.exec(asked.query)?.[0];
  const app = known
    ? undefined
    : await appNamedIn(
        inquiry,
        typed,
        all.flatMap(({ matched }) => matched),
      );
  const question = { ...asked, packageName: known ?? app };
  const limits = app ? [`${words.appMeant} ${escapeMarkdown(app)}`] : [];
  const window = asked.range || inquiry.workbench.reference ? undefined : windowIn(asked.query, typed);
  const matches = window?.during ? all.filter(({ skill }) => !skill.name.startsWith('startup_')) : all;
  if (!window || (window.during && matches.length === 0)) return { question, matches: all, limits };
  const range = await rangeOf(inquiry, window, question.packageName);
  limits.push(!range ? words.noSuchTime : window.during ? words.onlyTheLaunch : words.onlyThatTime);
  return { question: { ...question, range }, matches, limits, isDuringTheLaunch: Boolean(window.during) };
}

/** Two traces are compared by a Skill, so a slice that the question names goes to the one that times slices. */
async function comparedSlice(
  inquiry: Inquiry,
  question: Question,
  { reading }: Understanding,
): Promise<SkillCall[]> {
  const { entity, name } = reading?.request ?? {};
  if (!inquiry.workbench.reference || entity !== 'slice' || !name) return [];
  const { names } = await inquiry.names().match('slice', name);
  const text = (names.length === 1 && names[0]?.replace(/\W*#(?!\w).*/, '')) || name;
  return [await run(inquiry, question, SLICES, 'compare_skill', { text })].filter(hasMeasured);
}

async function askSkills(
  inquiry: Inquiry,
  given: Question,
  desk: Desk,
  understood: Understanding,
  all: IntentMatch[],
): Promise<Draft> {
  const { current, reference, sources } = inquiry.workbench;
  const words = WORDING[given.language];
  const { question, matches, limits, isDuringTheLaunch } = await scoped(inquiry, given, all);
  const { query } = question;
  const { tokens, reading, isFollowUp } = understood;
  const kin = (reading && SKILLS_OF[reading.request.entity]) ?? [];
  const earlier = [...(question.history?.at(-1)?.skillIds ?? []), ...(isFollowUp ? kin : [])];
  const slices = await comparedSlice(inquiry, question, understood);
  const named = subjectsOf(inquiry, query, matches, earlier);
  // "Txns" is no Skill's keyword, and still has a subject.
  const hasSubject =
    tokens.some(({ entity, name, isGuess }) => entity ?? (name && !isGuess)) && kin[0] !== SLICES;
  const subjects = (named.length === 0 && hasSubject ? kin.slice(0, 1) : named).filter(
    (id) => slices.length === 0 || id !== SLICES,
  );
  let main = [
    ...(await runAll(inquiry, question, isDuringTheLaunch ? [...subjects, 'startup_analysis'] : subjects)),
    ...slices,
  ];

  if (main.length === 0) {
    if (!asksInGeneral(query) && !isFlagged(tokens, 'complains', 'breakdown') && !given.range && !reference)
      return {
        kind: question.isConversation ? 'needs_user_input' : 'answered',
        text: words.notUnderstood,
        rounds: 0,
        certainty: 0,
      };
    main = await survey(inquiry, question, current?.quality.contents ?? []);
    const why = question.range ? words.nothingInRange : words.nothingToCheck;
    if (main.length === 0)
      return { kind: 'answered', text: `${words.cannotAnswer} ${why}`, rounds: 1, certainty: 0 };
  }

  const causes =
    isFlagged(tokens, 'judges', 'complains') && askOf(tokens) !== 'whether'
      ? await causesOf(inquiry, question, main)
      : [];
  if (causes.length > 0) main = causes;

  const lead =
    causes.length > 0
      ? { before: [words.byItsCause], certainty: CERTAINTY.unsure }
      : reference || sources
        ? undefined
        : await leadOf(inquiry, desk, question, understood, main, subjects.length === 0);
  const { details, asked, hasMore } = await lookCloser(inquiry, question, main);
  main.push(...asked);
  const text = writeUp(
    inquiry,
    {
      main,
      details,
      resolved: sources && (await resolveNames(inquiry, [...main, ...details])),
      limits,
      asksForAFact:
        asksForAFact(query) ||
        !(wantsJudgement(query, tokens) || asksIfAtFault(query)) ||
        (!isFlagged(tokens, 'judges') && ![undefined, 'whether'].includes(askOf(tokens))),
      asksForAVerdict: asksYesOrNo(query) || (subjects.length === 0 && !isFlagged(tokens, 'complains')),
      lead: [
        ...(lead?.before ?? []),
        ...(isFlagged(tokens, 'rate')
          ? main.flatMap((call) => frameRateOf(inquiry, call, question.language))
          : []),
      ],
      afterword: lead?.after,
      opening: !reference && asksForAChange(query) ? words.noReference : undefined,
    },
    question.language,
  );
  const certainty = lead?.certainty;
  if (hasMore && question.isConversation)
    return { kind: 'recommend_full', text: `${text}\n\n${words.hasMore}`, rounds: 1, certainty };
  return { kind: 'answered', text, rounds: 1 + details.length, certainty };
}

/** Answers with no model: by one measurement if the question is narrow, and else by the Skills that it names. */
export async function askAnalyst(inquiry: Inquiry, question: Question): Promise<Draft> {
  const { catalog, current, reference, sources } = inquiry.workbench;
  const { query, history = [], packageName, range } = question;
  if (!current) return { kind: 'needs_user_input', text: WORDING[question.language].needsTrace, rounds: 0 };

  const desk = deskOf(inquiry, question);
  const matches = matchIntent(query, catalog.all());
  const window = range && { startTs: range.start, endTs: range.end };
  // A call's arguments are logged, and a question about private source must not be.
  const understood: Understanding = sources
    ? { tokens: tokensOf(query) }
    : await understand(desk, [...history.map((turn) => turn.query), query], { packageName, window });
  const { tokens, reading } = understood;
  const isNarrow =
    reading && !reference && !asksForAChange(query) && isForMeasuring(inquiry, query, understood, matches);
  const narrow = isNarrow ? await answerNarrowly(desk, tokens, reading) : undefined;
  if (!narrow) return askSkills(inquiry, question, desk, understood, matches);
  return { kind: 'answered', text: narrow.paragraphs.join('\n\n'), rounds: 1, certainty: narrow.certainty };
}
