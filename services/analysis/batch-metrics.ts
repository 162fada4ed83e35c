// A Skill's result as the flat list of metrics that batches and snapshots keep.
import type { BatchMetric } from '../../schemas/generated/batches.js';
import type { DataEnvelope } from '../../schemas/generated/skills.js';
import { groupBy } from '../platform/collections.js';
import type { Analysed } from './skills/present.js';
import { STANDARD_METRICS } from './standard-metrics.js';

const MAX_GUESSED_ROWS = 10;
const COLUMN_ALIASES = new Map([
  ['total_frames', 'scrolling.frame_count'],
  ['jank_rate', 'scrolling.jank_rate_pct'],
  ['fps', 'scrolling.avg_fps'],
]);
const STARTUP_ALIASES = new Map([
  ['dur_ms', 'startup.total_ms'],
  ['ttid_ms', 'startup.first_frame_ms'],
]);

const LAUNCH = /^(start|startup|launch)(e?s)?$/;
/** Names that any table might give a column, each with what the table must be of for it to be the standard metric. */
const VAGUE_COLUMNS = new Map([
  ['total_ms', LAUNCH],
  ['dur_ms', LAUNCH],
  ['first_frame_ms', LAUNCH],
  ['main_thread_blocked_ms', LAUNCH],
  ['duration_ms', /^trace$/],
]);
const SAYS_NO_SUBJECT =
  /^(|my|get|app|cold|warm|hot|root|summary|overview|analysis|info|list|stats|metrics|totals?|times?|timings?|duration)$/;

/** The step's id says what its table is of, or else the Skill's. `startup_gc` is of collections, not of launches. */
function isPlainlyMeant(column: string, { meta: { skillId = '', stepId = '' } }: DataEnvelope): boolean {
  const subject = VAGUE_COLUMNS.get(column);
  if (!subject) return true;
  const words = [stepId, skillId]
    .map((id) =>
      id
        .toLowerCase()
        .split(/[^a-z]+/)
        .filter((word) => !SAYS_NO_SUBJECT.test(word)),
    )
    .find(({ length }) => length > 0);
  return words?.every((word) => subject.test(word)) ?? false;
}

function standardKeyFor(column: string, { meta }: DataEnvelope): string | undefined {
  const byTail = [...STANDARD_METRICS.keys()].find(
    (key) => !key.startsWith('cpu.') && key.endsWith(`.${column}`),
  );
  return (
    byTail ??
    COLUMN_ALIASES.get(column) ??
    (/startup/i.test(meta.source) ? STARTUP_ALIASES.get(column) : undefined)
  );
}

/** For a Skill that declares no metrics: the numbers in its overview and key tables. The first value of a key wins. */
function guessedMetrics({ skillId, envelopes }: Analysed, isMeant: typeof isPlainlyMeant): BatchMetric[] {
  const tables = envelopes.filter(({ display }) => display.layer === 'overview' || display.level === 'key');
  const cells = tables.flatMap((envelope) =>
    envelope.data.rows.slice(0, MAX_GUESSED_ROWS).flatMap((row, rowIndex) =>
      envelope.display.columns.flatMap(({ name, label = name, unit }, index): BatchMetric[] => {
        const value = row[index];
        if (typeof value !== 'number') return [];
        const { stepId, evidenceRefId: dataEnvelopeId } = envelope.meta;
        const standardKey = isMeant(name, envelope) ? standardKeyFor(name, envelope) : undefined;
        const standard = STANDARD_METRICS.get(standardKey ?? '');
        return [
          {
            key: standardKey ?? `${stepId}${rowIndex ? `.row${rowIndex}` : ''}.${name}`,
            label: standard?.label ?? label,
            value,
            numericValue: value,
            unit: standard?.unit ?? unit,
            direction: standard?.direction ?? 'neutral',
            source: { skillId, stepId, dataEnvelopeId },
            promotableMetricKey: standardKey,
          },
        ];
      }),
    ),
  );
  return [...groupBy(cells, ({ key }) => key).values()].map(([first]) => first);
}

export function batchMetrics(analysed: Analysed, isMeant = isPlainlyMeant): BatchMetric[] {
  if (analysed.metrics.length === 0) return guessedMetrics(analysed, isMeant);
  return analysed.metrics.map(({ stepId, evidenceRefId, ...metric }) => ({
    ...metric,
    numericValue: metric.value ?? undefined,
    source: { skillId: analysed.skillId, stepId, dataEnvelopeId: evidenceRefId },
    promotableMetricKey: metric.key,
  }));
}
