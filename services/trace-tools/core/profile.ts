// A trace's CPU samples or method calls, as weighted stacks.
import type { SkillRun } from '../../../schemas/generated/skills.js';
import type { FlameOptions, SampleUnit } from '../../../schemas/generated/trace-tools/flame-graphs.js';
import { counted, formatValue } from '../../analysis/format.js';
import { sum } from '../../analysis/statistics.js';
import type { Frame, Stack } from './call-tree.js';
import { evidenceIn, inWords, rowsIn, runWhole, windowParams, type RunSkill } from './runs.js';

const FILTERS = ['startTs', 'endTs', 'packageName', 'threadName'] as const;

/** The Skills that rank functions, with the same steps, by what they count. */
export const PROFILE_SKILLS: Record<SampleUnit, string> = {
  samples: 'callstack_analysis',
  microseconds: 'method_trace_analysis',
};

export type SourceRow = { source: string } & Record<'with_stack' | 'with_time' | 'with_thread', number>;

export interface Profile {
  /** The run of one of PROFILE_SKILLS. */
  tables: SkillRun;
  /** The heaviest first. */
  stacks: Stack[];
  source?: string;
  event?: string;
  unit: SampleUnit;
  /** What passes the filters. */
  total: number;
  totalInTrace: number;
  /** The part of the total that is in none of the stacks. */
  leftOut: number;
  filtersApplied: string[];
  warnings: string[];
  evidenceRefIds: string[];
}

interface Totals {
  source: string | null;
  event?: string | null;
  samples: number | null;
  samples_in_trace: number | null;
}

export const amountOf = (count: number, unit?: SampleUnit): string =>
  unit === 'microseconds' ? formatValue(count / 1000, 'ms') : counted(count, 'sample');

function stacksIn(run: SkillRun): Stack[] {
  const functions = new Map(rowsIn<Frame>(run, 'functions').map((frame) => [frame.id, frame]));
  return rowsIn<{ function_ids: string; samples: number }>(run, 'stacks').map(
    ({ function_ids, samples }) => ({
      frames: (JSON.parse(function_ids) as number[]).reverse().flatMap((id) => functions.get(id) ?? []),
      samples,
    }),
  );
}

export async function readProfile(run: RunSkill, options: FlameOptions, byThread = false): Promise<Profile> {
  const { packageName, threadName, sampleSource, maxSampleBuckets } = options;
  const scope = { thread_name: threadName, ...windowParams(options) };
  const filters = { ...scope, package: packageName, sample_source: sampleSource };
  const sampled = await runWhole(run, 'sample_stacks', {
    ...filters,
    max_stacks: maxSampleBuckets,
    by_thread: byThread,
  });
  const best = rowsIn<SourceRow>(sampled, 'sources').find(({ with_stack }) => with_stack > 0);
  // A method trace is of one process, which it does not name.
  const isMethodTrace = (sampleSource ?? best?.source) === 'method_trace';
  const unit = isMethodTrace ? 'microseconds' : 'samples';
  const tables = await runWhole(run, PROFILE_SKILLS[unit], isMethodTrace ? scope : filters);
  const [totals] = rowsIn<Totals>(tables, 'profile');
  const stacks = stacksIn(sampled);
  const total = totals?.samples ?? 0;
  const leftOut = total - sum(stacks.map(({ samples }) => samples));
  const incomplete = `The tree leaves out the rarest stacks, with ${amountOf(leftOut, unit)}. Raise maxSampleBuckets.`;
  return {
    tables,
    stacks,
    source: totals?.source ?? undefined,
    event: totals?.event ?? undefined,
    unit,
    total,
    totalInTrace: totals?.samples_in_trace ?? 0,
    leftOut,
    filtersApplied: FILTERS.filter(
      (name) => (options[name] ?? '') !== '' && !(isMethodTrace && name === 'packageName'),
    ),
    warnings: [...tables.diagnostics.map(inWords), ...(leftOut > 0 ? [incomplete] : [])],
    evidenceRefIds: evidenceIn(tables, sampled),
  };
}

/** The outermost frame of each stack is its thread, whose `mapping` is the process. */
export const threadProfile = (run: RunSkill, options: FlameOptions): Promise<Profile> =>
  readProfile(run, options, true);
