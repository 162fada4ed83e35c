// What a reader should know about a comparison, beyond its verdict.
import type { Benchmark } from '../../../schemas/generated/gates/builds.js';
import type { BenchmarkVerdict, GateMetric } from '../../../schemas/generated/gates/gates.js';
import { formatChange } from '../../analysis/format.js';
import { MAPPING_WARNINGS } from '../../analysis/quality.js';
import { median } from '../../analysis/statistics.js';
import { distinct, groupBy } from '../../platform/collections.js';
import type { GateBuild, Match } from './builds/matching.js';
import type { Diagnosis } from './causes/diagnose.js';
import { describeMetric } from './metrics/table.js';
import type { Inquiry } from './verdict/questions.js';
import { valuesOf } from './verdict/samples.js';
import { drift } from './verdict/drift.js';

const DRIFT = { minIterations: 5, significance: 0.01, minShare: 0.05 };

function deviceWarning([before, after]: Match['devices']): string | undefined {
  if (!before || !after) return undefined;
  if (before.name !== after.name)
    return `The sides ran on different devices: ${before.name} and ${after.name}.`;
  if (before.fingerprint !== after.fingerprint)
    return `The sides ran on different system builds: ${before.fingerprint} and ${after.fingerprint}.`;
  const isLockedOnOneSide =
    before.cpuLocked !== undefined && after.cpuLocked !== undefined && before.cpuLocked !== after.cpuLocked;
  return isLockedOnOneSide ? 'The CPU clocks were locked on only one side.' : undefined;
}

/** Only a cause shows names. Without one, only a mapping that is likely wrong is worth a word. */
function mappingWarnings({ baseline, candidate }: Match, hasCauses: boolean): string[] {
  const sides = Object.entries({ baseline, candidate }).map(([side, benchmark]) => ({
    side,
    fit: benchmark?.mappingFit,
  }));
  const warnings = sides.flatMap(({ side, fit }) =>
    fit && fit !== 'good' && (hasCauses || fit !== 'unconfirmed')
      ? `In the ${side}: ${MAPPING_WARNINGS[fit]}`
      : [],
  );
  const [only, other] = sides.filter(({ fit }) => fit && fit !== 'none');
  if (hasCauses && only && !other)
    warnings.push(
      `Only the ${only.side} has its R8 mapping, so a cause that names a class may only look new. Give each build its own.`,
    );
  return warnings;
}

function driftWarning({ iterations }: Benchmark, { key, label, unit, minEffect = 0 }: GateMetric) {
  const sessions = [...groupBy(iterations, ({ session }) => String(session)).values()];
  const drifts = sessions
    .map((own) => valuesOf(own, key))
    .flatMap((values) => {
      const { change, pValue } = drift(values);
      const isLarge = Math.abs(change) >= Math.max(minEffect, DRIFT.minShare * median(values));
      return values.length >= DRIFT.minIterations && pValue < DRIFT.significance && isLarge ? change : [];
    });
  return drifts.length > sessions.length / 2 && !describeMetric(key).isAbsolute
    ? `${label} drifts by ${formatChange(median(drifts), unit)} from the first iteration to the last, as when a device heats up or caches warm. The test takes iterations to be independent.`
    : undefined;
}

/** What is wrong with one side by itself. */
function sideWarnings(side: string, benchmark: Benchmark | undefined, gated: GateMetric[]): string[] {
  if (!benchmark) return [];
  const { iterations, isMicro } = benchmark;
  const ofMetrics = gated.flatMap((metric) => {
    const lacking = iterations.length - valuesOf(iterations, metric.key).length;
    const isPatchy = !isMicro && lacking > 0 && lacking < iterations.length;
    return [
      isPatchy ? `${lacking} of ${iterations.length} iterations lack ${metric.label}.` : undefined,
      driftWarning(benchmark, metric),
    ];
  });
  return distinct([...benchmark.warnings, ...ofMetrics]).map((warning) => `In the ${side}: ${warning}`);
}

export function warningsOn({ match, obstacle }: Inquiry, diagnoses: Diagnosis[]): string[] {
  if (!match.candidate && obstacle) return [obstacle];
  const branch = match.history?.branch;
  const gated = diagnoses.map(({ metric }) => metric).filter((metric) => metric.gated);
  return distinct([
    obstacle,
    branch !== undefined && gated.some(({ method }) => method === 'iterations')
      ? `${branch} has too few builds on this device to measure the noise between builds, so a usual amount is assumed.`
      : undefined,
    deviceWarning(match.devices),
    ...mappingWarnings(
      match,
      diagnoses.some(({ causes }) => causes.length > 0),
    ),
    ...sideWarnings('baseline', match.baseline, gated),
    ...sideWarnings('candidate', match.candidate, gated),
    diagnoses.some(({ lacksTraces }) => lacksTraces)
      ? 'Finding causes takes two or more traces a side, with the launch or the frames in them.'
      : undefined,
  ]);
}

/** A regression may lie in a file that could not be read, so each stands in the result as a benchmark that is not settled. */
export function unreadFiles(baseline: GateBuild | undefined, candidate: GateBuild): BenchmarkVerdict[] {
  return Object.entries({ baseline, candidate }).flatMap(([side, build]) =>
    (build?.skipped ?? [])
      .filter(({ holdsBenchmarks }) => holdsBenchmarks)
      .map(({ filename, reason }) => ({
        name: filename,
        verdict: 'inconclusive',
        warnings: [`The ${side} has a file that was not read. ${reason}`],
        metrics: [],
        causes: [],
      })),
  );
}
