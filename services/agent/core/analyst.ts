import { matchIntent, requiredInputs, type IntentMatch } from '../../analysis/skills/intent.js';
import type { Row } from '../../analysis/skills/rows.js';
import { distinct } from '../../platform/collections.js';
import type { ErrorCode } from '../../platform/error-codes.js';
import { CodedError } from '../../platform/errors.js';
import { askedFigures } from './asked-figures.js';
import type { SkillCall } from './fieldwork.js';
import { findingsOf, hasFindings, hasMeasured, isSlowLaunch, SLICES } from './findings.js';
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

/** Which Skill explains the worst event that another one found. */
const CLOSER_LOOK: Record<string, string> = {
  startup_analysis: 'startup_detail',
  scrolling_analysis: 'jank_frame_detail',
  scroll_session_analysis: 'jank_frame_detail',
  click_response_analysis: 'click_response_detail',
  anr_analysis: 'anr_detail',
  binder_analysis: 'binder_detail',
};

const LAUNCH = 'startup_analysis';
const SLOW_LAUNCH_CHECKS = 'startup_slow_reasons';

/** Two traces are compared by the Skill that measures the whole, since one event of each says little. */
const WHOLE_OF: Record<string, string> = {
  ...Object.fromEntries(
    Object.entries(CLOSER_LOOK)
      .map(([whole, part]) => [part, whole] as const)
      .reverse(),
  ),
  [SLOW_LAUNCH_CHECKS]: LAUNCH,
};

/** Which Skill to try when another one finds none of its data. */
const INSTEAD: Record<string, string> = {
  scrolling_analysis: 'flutter_scrolling_analysis',
  memory_analysis: 'java_heap_analysis',
};

/** For a question with no subject: what is worth running, by what the trace holds. */
const SURVEY: Record<string, string[]> = {
  slices: [
    'startup_analysis',
    'scrolling_analysis',
    'anr_analysis',
    'click_response_analysis',
    'navigation_analysis',
  ],
  java_heap: ['java_heap_analysis'],
  cpu_samples: ['callstack_analysis'],
};
/** Looked at before saying that nothing is wrong: an app can stall outside any launch, frame or tap. */
const SURVEY_OF_WAITS = ['lock_contention_analysis', 'binder_analysis', 'gc_analysis', 'cpu_analysis'];
const SURVEY_OF_THE_REST = ['cpu_analysis', 'memory_analysis', 'power_consumption_overview', 'gpu_analysis'];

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
  const wholes = named.flatMap((id) => (workbench.reference && WHOLE_OF[id]) ?? []);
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
  const { current, reference, sources } = inquiry.workbench;
  const words = WORDING[given.language];
  if (!current) return { kind: 'needs_user_input', text: words.needsTrace, rounds: 0 };

  const { question, matches, names, limits, launch } = await scoped(inquiry, given);
  const toolName = reference ? 'compare_skill' : 'invoke_skill';
  const runAll = async (skillIds: string[]): Promise<SkillCall[]> => {
    const calls = [];
    for (const skillId of skillIds) {
      const call = await run(inquiry, question, skillId, toolName);
      const instead =
        !hasMeasured(call) &&
        INSTEAD[skillId] &&
        !skillIds.includes(INSTEAD[skillId]) &&
        (await run(inquiry, question, INSTEAD[skillId], toolName));
      calls.push(instead && hasMeasured(instead) ? instead : call);
    }
    // What one Skill could not measure is no limit of the answer once another has.
    const answered = calls.filter(hasMeasured).map(({ analysed }) => analysed.skillId);
    return calls.filter(
      (call) => hasMeasured(call) || !answered.includes(INSTEAD[call.analysed.skillId] ?? ''),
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
    main = (await runAll(current.quality.contents.flatMap((content) => SURVEY[content] ?? []))).filter(
      hasMeasured,
    );
    if (!main.some(hasFindings) && current.quality.contents.includes('slices'))
      main.push(...(await runAll(SURVEY_OF_WAITS)).filter(hasFindings));
    if (main.length === 0) main = (await runAll(SURVEY_OF_THE_REST)).filter(hasMeasured);
    const why = question.range ? words.nothingInRange : words.nothingToCheck;
    if (main.length === 0) return { kind: 'answered', text: `${words.cannotAnswer} ${why}`, rounds: 1 };
  }

  const isCritical = (call: SkillCall): number => Number(findingsOf(call)[0]?.severity === 'critical');
  const worst = main.filter(hasFindings).sort((a, b) => isCritical(b) - isCritical(a))[0];
  const closerLook = CLOSER_LOOK[worst?.analysed.skillId ?? ''];
  const hasMore = closerLook !== undefined && !main.some(({ analysed }) => analysed.skillId === closerLook);
  const details = hasMore && question.mode === 'full' ? [await run(inquiry, question, closerLook)] : [];
  // A slow launch may have a cause outside the app, which only Perfetto's checks look for.
  if (
    details.length > 0 &&
    worst &&
    isSlowLaunch(worst) &&
    !main.some(({ analysed }) => analysed.skillId === SLOW_LAUNCH_CHECKS)
  )
    details.push(await run(inquiry, question, SLOW_LAUNCH_CHECKS));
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
