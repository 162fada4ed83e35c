// Chooses Skills for a question, runs them, and looks into the worst that they find.
import { requiredInputs, type IntentMatch } from '../../analysis/skills/intent.js';
import type { Row } from '../../analysis/skills/rows.js';
import { distinct } from '../../platform/collections.js';
import type { ErrorCode } from '../../platform/error-codes.js';
import { CodedError } from '../../platform/errors.js';
import type { SkillCall } from './fieldwork.js';
import { findingsOf, hasFindings, hasMeasured } from './findings.js';
import { calledForBy, followUpOf, surveyOf } from './follow-ups.js';
import type { Inquiry } from './inquiry.js';
import type { Question } from './question.js';
import { followsUp } from './question-kind.js';

const MAX_SUBJECTS = 2;
/** A second subject must be named about as clearly as the first. */
const MIN_SHARE_OF_BEST_SCORE = 0.6;
const CAUSED_BY_WORK = ['thermal_throttling', 'power_consumption_overview'];

/** The inputs that the question settles, among those that the Skill takes. */
function paramsFor({ workbench }: Inquiry, skillId: string, { packageName, range }: Question): Row {
  const known: Row = {
    package: packageName,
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

export async function run(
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

/** `earlier` are the Skills of what the question may follow. */
export function subjectsOf(
  { workbench }: Inquiry,
  query: string,
  all: IntentMatch[],
  earlier: string[],
): string[] {
  const matches = all.filter(({ skill }) => requiredInputs(skill).length === 0);
  const named = matches
    .filter(({ score }) => score >= MIN_SHARE_OF_BEST_SCORE * (matches[0]?.score ?? 0))
    .map(({ skill }) => skill.name);
  // Two traces are compared by the Skill that measures the whole, since one event of each says little.
  const wholes = named.flatMap(
    (id) => (workbench.reference && followUpOf(workbench.catalog, id, 'part_of')) ?? [],
  );
  if (named.length > 0) return distinct([...wholes, ...named]).slice(0, MAX_SUBJECTS);
  return followsUp(query) ? earlier.filter((id) => workbench.catalog.has(id)).slice(0, 1) : [];
}

function followUpsDue({ skillCalls }: Inquiry, { followUps = [] }: Question): string[] {
  const ran = new Set(skillCalls.map(({ analysed }) => analysed.skillId));
  return distinct(
    followUps.filter(({ after, run }) => ran.has(after) && !ran.has(run)).map(({ run }) => run),
  );
}

export async function runAll(inquiry: Inquiry, question: Question, skillIds: string[]): Promise<SkillCall[]> {
  const { catalog, reference } = inquiry.workbench;
  const toolName = reference ? 'compare_skill' : 'invoke_skill';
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
}

/** Where a trace lacks the heat or the drain that is complained of, it may yet show the work behind it. */
export async function causesOf(
  inquiry: Inquiry,
  question: Question,
  main: SkillCall[],
): Promise<SkillCall[]> {
  if (main.some((call) => hasMeasured(call) || !CAUSED_BY_WORK.includes(call.analysed.skillId))) return [];
  return (await runAll(inquiry, question, ['cpu_analysis'])).filter(hasMeasured);
}

/** For a question with no subject: the Skills that suit what the trace holds. */
export async function survey(inquiry: Inquiry, question: Question, contents: string[]): Promise<SkillCall[]> {
  const round = (names: string[]): Promise<SkillCall[]> =>
    runAll(inquiry, question, distinct(names.flatMap((name) => surveyOf(inquiry.workbench.catalog, name))));
  const main = (await round(contents)).filter(hasMeasured);
  // An app can stall outside any launch, frame or tap.
  if (!main.some(hasFindings) && contents.includes('slices'))
    main.push(...(await round(['waits'])).filter(hasFindings));
  return main.length > 0 ? main : (await round(['last_resort'])).filter(hasMeasured);
}

/** `hasMore` if the worst finding has a closer look, which only a full answer takes. `asked` is by the workspace's notes. */
export async function lookCloser(
  inquiry: Inquiry,
  question: Question,
  main: SkillCall[],
): Promise<{ details: SkillCall[]; asked: SkillCall[]; hasMore: boolean }> {
  const { catalog } = inquiry.workbench;
  const isCritical = (call: SkillCall): number => Number(findingsOf(call)[0]?.severity === 'critical');
  const worst = main.filter(hasFindings).sort((a, b) => isCritical(b) - isCritical(a))[0]?.analysed;
  const isNew = (id: string): boolean => !main.some(({ analysed }) => analysed.skillId === id);
  const closerLook = worst && followUpOf(catalog, worst.skillId, 'closer_look');
  const hasMore = worst && closerLook && isNew(closerLook);
  const due = hasMore ? [closerLook, ...calledForBy(catalog, worst.skillId, worst.diagnostics)] : [];
  const details: SkillCall[] = [];
  if (question.mode === 'full')
    for (const id of distinct(due).filter(isNew)) details.push(await run(inquiry, question, id));
  const asked = (await runAll(inquiry, question, followUpsDue(inquiry, question))).filter(hasMeasured);
  return { details, asked, hasMore: Boolean(hasMore) };
}
