// What to say first of a trace that comes with no question.
import type { Diagnostic } from '../../../../schemas/generated/skills.js';
import type { Analyser } from '../../../analysis/analyser.js';
import { guideOf, type Guide } from './guide.js';
import { hasMeasured, isAnswer, survey, worstOf, type Attempt } from './survey.js';
import { SEVERITIES } from '../../../analysis/skills/definition.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import type { Row } from '../../../analysis/skills/rows.js';

export interface Overview {
  /** The Skills that every trace gets, then the others that measured something. */
  runs: Analysed[];
  /** The runs worth reading in full, the worst first. */
  reports: Analysed[];
  /** The runs that measured something else, and found nothing wrong with it. */
  asides: Analysed[];
  /** The first report's worst finding, if it has one. */
  worst?: Diagnostic;
  /** Stands in for `worst` if no main Skill measured anything. */
  guide?: Guide;
  /** Parameters that no Skill took. */
  unused?: string[];
  /** Skills that were called for and could not finish. */
  failures: { skillId: string; reason: string }[];
  /** False if a Skill that every trace gets failed, or another did and nothing was measured. */
  success: boolean;
}

const severityRank = (run: Analysed): number => SEVERITIES.indexOf(worstOf(run)?.severity ?? 'info');

const runsOf = (attempts: Attempt[]): Analysed[] => attempts.map(({ run }) => run);

/** Runs the Skills that the trace calls for, and ranks them by their worst finding, then by their `order`. */
export async function overviewOf(analyser: Analyser, traceId: string, params: Row = {}): Promise<Overview> {
  const catalog = await analyser.catalog();
  const { quality, attempts, failures, suggested } = await survey(analyser, catalog, traceId, params);
  const measured = attempts
    .filter(({ run }) => hasMeasured(run))
    .sort((a, b) => severityRank(a.run) - severityRank(b.run) || a.order - b.order);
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
    reports,
    asides: runsOf(measured).filter((run) => !reports.includes(run)),
    worst: chosen[0] && worstOf(chosen[0]),
    guide:
      answers.length === 0 && (isWhole || chosen.length > 0)
        ? guideOf(
            quality,
            params.package,
            empty.filter((run) => !reports.includes(run)),
            suggested,
          )
        : undefined,
    unused: Object.keys(params).filter((given) => !inputs.some(({ name }) => name === given)),
    failures,
    success: failed.length === 0 && (failures.length === 0 || chosen.length > 0),
  };
}
