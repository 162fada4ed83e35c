// What to say first of a trace that comes with no question.
import type { Diagnostic } from '../../../../schemas/generated/skills.js';
import type { Analyser } from '../../../analysis/analyser.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import type { Row } from '../../../analysis/skills/rows.js';
import { worstFirst } from '../../../analysis/skills/rules.js';
import { guideOf, type Guide } from './guide.js';
import { hasMeasured, isAnswer, survey, worstOf, type Attempt } from './survey.js';

export interface Overview {
  /** The Skills that every trace gets, then the others that measured something. */
  runs: Analysed[];
  /** The runs worth reading in full, the worst first. */
  reports: Analysed[];
  /** The runs that measured something else, and found nothing wrong with it. */
  asides: Analysed[];
  /** The first report's worst finding, if it has one. */
  worst?: Diagnostic;
  /** What is missing and what to run, if no main Skill measured anything and there is no fault. */
  guide?: Guide;
  /** Parameters that no Skill took. */
  unused?: string[];
  /** Skills that were called for and could not finish. */
  failures: { skillId: string; reason: string }[];
  /** False if a Skill that every trace gets failed, or another did and nothing was measured. */
  success: boolean;
}

/** By their worst finding, as one Skill's findings go: by severity, then by time lost, and otherwise by `order`. */
function ranked(attempts: Attempt[]): Attempt[] {
  const judged = attempts
    .toSorted((a, b) => a.order - b.order)
    .map((attempt) => {
      const { severity = 'info', lostMs } = worstOf(attempt.run) ?? {};
      // A follow-up counts again the time of the finding that called for it.
      return { attempt, severity, lostMs: attempt.isFollowUp ? undefined : lostMs };
    });
  return worstFirst(judged).map(({ attempt }) => attempt);
}

/** Read together, reports say once how the app was chosen, and do not advise running one another. */
function withoutRepeats(reports: Analysed[]): Analysed[] {
  const isShown = (advice: string): boolean =>
    reports.some(({ skillId }) => skillId === /^Run (\w+)/.exec(advice)?.[1]);
  const choosers = reports.filter(({ diagnostics }) => diagnostics.some(({ id }) => id === 'app_chosen'));
  return reports.map((run) => {
    const isFirstOfApp = run === choosers.find(({ subject }) => subject.package === run.subject.package);
    const diagnostics = run.diagnostics
      .filter(({ id }) => id !== 'app_chosen' || isFirstOfApp)
      .map((found) => ({ ...found, suggestions: found.suggestions?.filter((advice) => !isShown(advice)) }));
    return { ...run, diagnostics };
  });
}

const runsOf = (attempts: Attempt[]): Analysed[] => attempts.map(({ run }) => run);

/** Runs the Skills that the trace calls for, and puts the worst first. */
export async function overviewOf(analyser: Analyser, traceId: string, params: Row = {}): Promise<Overview> {
  const catalog = await analyser.catalog();
  const { quality, attempts, failures, suggested } = await survey(analyser, catalog, traceId, params);
  const measured = ranked(attempts.filter(({ run }) => hasMeasured(run)));
  const answers = measured.filter(isAnswer);
  const chosen = runsOf(answers.length > 0 ? answers : measured.slice(0, 1));
  const failed = runsOf(attempts).filter((run) => !run.success);
  const empty = runsOf(attempts.filter(({ run, isMain }) => isMain && run.success && !hasMeasured(run)));
  const isWhole = failed.length + failures.length === 0;
  // Where nothing was measured and nothing failed, the Skills' advice on what to record is the answer.
  const reports = chosen.length === 0 && isWhole ? empty : [...new Set([...chosen, ...failed])];
  const inputs = attempts.flatMap(({ run }) => catalog.get(run.skillId).inputs ?? []);
  return {
    runs: runsOf(attempts.filter(({ run, isForEveryTrace }) => isForEveryTrace || hasMeasured(run))),
    reports: withoutRepeats(reports),
    asides: runsOf(measured).filter((run) => !reports.includes(run)),
    worst: chosen[0] && worstOf(chosen[0]),
    guide:
      answers.length === 0 && (isWhole || chosen.length > 0)
        ? guideOf(quality, params.package, {
            hasReport: chosen.length > 0,
            empty: empty.filter((run) => !reports.includes(run)),
            suggested,
          })
        : undefined,
    unused: Object.keys(params).filter((given) => !inputs.some(({ name }) => name === given)),
    failures,
    success: failed.length === 0 && (failures.length === 0 || chosen.length > 0),
  };
}
