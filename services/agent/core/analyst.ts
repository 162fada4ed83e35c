import { matchIntent, requiredInputs, type IntentMatch } from '../../analysis/skills/intent.js';
import type { Row } from '../../analysis/skills/rows.js';
import { distinct } from '../../platform/collections.js';
import type { ErrorCode } from '../../platform/error-codes.js';
import { CodedError } from '../../platform/errors.js';
import { askedFigures } from './asked-figures.js';
import type { SkillCall } from './fieldwork.js';
import { findingsOf, hasFindings, hasMeasured, SLICES } from './findings.js';
import { calledForBy, followUpOf, surveyOf } from './follow-ups.js';
import type { Inquiry } from './inquiry.js';
import type { Draft, Question } from './question.js';
import { asksForAChange, asksForAFact, asksInGeneral, followsUp } from './question-kind.js';
import { resolveNames } from './resolve-names.js';
import { appNamedIn, DURING_THE_LAUNCH, rangeOfLaunch } from './scope.js';
import { PACKAGE, sliceNamesIn } from './slice-names.js';
import { WORDING } from './wording.js';
import { literal, writeUp } from './write-up.js';

const MAX_SUBJECTS = 2;
/** A second subject must be named about as clearly as the first. */
const MIN_SHARE_OF_BEST_SCORE = 0.6;
const LAUNCH = 'startup_analysis';

/** The inputs that the question settles, among those that the Skill takes. */
function paramsFor({ workbench }: Inquiry, skillId: string, { query, packageName, range }: Question): Row {
  const known: Row = {
    package: packageName ?? PACKAGE.exec(query)?.[0],
    start_ts: range?.start,
    end_ts: range?.end,
  };
  const { inputs = [] } = workbench.catalog.get(skillId);
  return Object.fromEntries(
    inputs.flatMap(({ name }) =>
      Object.hasOwn(known, name) && known[name] !== undefined ? [[name, known[name]]] : [],
    ),
  );
}

async function run(
  inquiry: Inquiry,
  question: Question,
  skillId: string,
  toolName = 'invoke_skill',
  given: Row = {},
): Promise<SkillCall> {
  const params = { ...paramsFor(inquiry, skillId, question), ...given };
  const outcome = await inquiry.call(toolName, { skillId, params });
  if ('error' in outcome) throw new CodedError(outcome.error.code as ErrorCode, outcome.error.message);
  return inquiry.skillCalls.findLast(({ side }) => side === 'current') as SkillCall;
}

function subjectsOf({ workbench }: Inquiry, { query, history = [] }: Question, all: IntentMatch[]): string[] {
  const matches = all.filter(({ skill }) => requiredInputs(skill).length === 0);
  const named = matches
    .filter(({ score }) => score >= MIN_SHARE_OF_BEST_SCORE * (matches[0]?.score ?? 0))
    .map(({ skill }) => skill.name);
  // Two traces are compared by the Skill that measures the whole, since one event of each says little.
  const wholes = named.flatMap(
    (id) => (workbench.reference && followUpOf(workbench.catalog, id, 'part_of')) ?? [],
  );
  if (named.length > 0) return distinct([...wholes, ...named]).slice(0, MAX_SUBJECTS);
  return followsUp(query)
    ? (history
        .at(-1)
        ?.skillIds.filter((id) => workbench.catalog.has(id))
        .slice(0, 1) ?? [])
    : [];
}

function followUpsDue({ skillCalls }: Inquiry, { followUps = [] }: Question): string[] {
  const ran = new Set(skillCalls.map(({ analysed }) => analysed.skillId));
  return distinct(
    followUps.filter(({ after, run }) => ran.has(after) && !ran.has(run)).map(({ run }) => run),
  );
}

/** The question with the app and the time that its words give. `launch` is the call that found that time. */
async function scoped(inquiry: Inquiry, asked: Question) {
  const { catalog, sources, reference } = inquiry.workbench;
  const words = WORDING[asked.language];
  const matches = matchIntent(asked.query, catalog.all());
  const keywords = matches.flatMap(({ matched }) => matched);
  const isAppKnown = asked.packageName !== undefined || PACKAGE.test(asked.query);
  const app = isAppKnown ? undefined : await appNamedIn(inquiry, asked.query, keywords);
  const question = { ...asked, packageName: asked.packageName ?? app?.packageName };
  const limits = app ? [`${words.appMeant} ${literal(app.packageName)}`] : [];
  // A call's arguments are logged, and a question about private source must not be.
  const names = sources ? [] : sliceNamesIn(asked.query, [...keywords, app?.word ?? '']);
  const others = matches.filter(({ skill }) => !skill.name.startsWith('startup_'));
  if (names.length + others.length === 0 || !DURING_THE_LAUNCH.test(asked.query) || asked.range || reference)
    return { question, matches, names, limits };
  const launch = await run(inquiry, question, LAUNCH);
  const range = rangeOfLaunch(launch);
  limits.push(range ? words.onlyTheLaunch : words.noLaunch);
  return { question: { ...question, range }, matches: others, names, limits, launch };
}

/** Answers with no model: chooses Skills by the question and the trace, and looks into the worst that they find. */
export async function askAnalyst(inquiry: Inquiry, given: Question): Promise<Draft> {
  const { catalog, current, reference, sources } = inquiry.workbench;
  const words = WORDING[given.language];
  if (!current) return { kind: 'needs_user_input', text: words.needsTrace, rounds: 0 };

  const { question, matches, names, limits, launch } = await scoped(inquiry, given);
  const toolName = reference ? 'compare_skill' : 'invoke_skill';
  const runAll = async (skillIds: string[]): Promise<SkillCall[]> => {
    const calls = [];
    for (const skillId of skillIds) {
      const call = await run(inquiry, question, skillId, toolName);
      const other = hasMeasured(call) ? undefined : followUpOf(catalog, skillId, 'instead');
      const instead = other && !skillIds.includes(other) && (await run(inquiry, question, other, toolName));
      calls.push(instead && hasMeasured(instead) ? instead : call);
    }
    // What one Skill could not measure is no limit of the answer once another has.
    const answered = calls.filter(hasMeasured).map(({ analysed }) => analysed.skillId);
    return calls.filter(
      (call) =>
        hasMeasured(call) || !answered.includes(followUpOf(catalog, call.analysed.skillId, 'instead') ?? ''),
    );
  };

  const wantsAFact = asksForAFact(question.query);
  const named: SkillCall[] = [];
  for (const text of names) named.push(await run(inquiry, question, SLICES, toolName, { text }));
  const found = named.filter(hasMeasured);
  const isAnswered = found.length > 0;
  const subjects = isAnswered && matches.length === 0 ? [] : subjectsOf(inquiry, question, matches);

  let main = [
    ...(await runAll(subjects.filter((id) => !isAnswered || id !== SLICES))),
    ...(launch ? [launch] : []),
  ];
  main = wantsAFact ? [...found, ...main] : [...main, ...found];
  if (main.length === 0 && !asksInGeneral(question.query)) main = named;
  if (main.length === 0) {
    if (!asksInGeneral(question.query) && !question.range && !reference) {
      return {
        kind: question.isConversation ? 'needs_user_input' : 'answered',
        text: words.notUnderstood,
        rounds: 0,
      };
    }
    const { contents } = current.quality;
    const survey = (rounds: string[]) =>
      runAll(distinct(rounds.flatMap((round) => surveyOf(catalog, round))));
    main = (await survey(contents)).filter(hasMeasured);
    // An app can stall outside any launch, frame or tap.
    if (!main.some(hasFindings) && contents.includes('slices'))
      main.push(...(await survey(['waits'])).filter(hasFindings));
    if (main.length === 0) main = (await survey(['last_resort'])).filter(hasMeasured);
    const why = question.range ? words.nothingInRange : words.nothingToCheck;
    if (main.length === 0) return { kind: 'answered', text: `${words.cannotAnswer} ${why}`, rounds: 1 };
  }

  const isCritical = (call: SkillCall): number => Number(findingsOf(call)[0]?.severity === 'critical');
  const worst = main.filter(hasFindings).sort((a, b) => isCritical(b) - isCritical(a))[0]?.analysed;
  const isNew = (id: string): boolean => !main.some(({ analysed }) => analysed.skillId === id);
  const closerLook = worst && followUpOf(catalog, worst.skillId, 'closer_look');
  const hasMore = worst && closerLook && isNew(closerLook);
  const due = hasMore ? [closerLook, ...calledForBy(catalog, worst.skillId, worst.diagnostics)] : [];
  const details: SkillCall[] = [];
  if (question.mode === 'full')
    for (const id of distinct(due).filter(isNew)) details.push(await run(inquiry, question, id));
  main.push(...(await runAll(followUpsDue(inquiry, question))).filter(hasMeasured));
  const resolved = sources && (await resolveNames(inquiry, [...main, ...details]));
  const tabled = wantsAFact && !reference ? main.filter((call) => !named.includes(call)) : [];
  const text = writeUp(
    inquiry,
    {
      main,
      details,
      resolved,
      limits,
      asksForAFact: wantsAFact,
      asked: askedFigures(inquiry, tabled, question.query, matches),
      opening: !reference && asksForAChange(question.query) ? words.noReference : undefined,
    },
    question.language,
  );
  if (hasMore && question.isConversation)
    return { kind: 'recommend_full', text: `${text}\n\n${words.hasMore}`, rounds: 1 };
  return { kind: 'answered', text, rounds: 1 + details.length };
}
