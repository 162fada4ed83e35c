import type { SkillRun } from '../../../schemas/generated/skills.js';
import type {
  FlameAnalysis,
  FlameFigures,
  FlameFunction,
  FlameOptions,
  SampleSource,
} from '../../../schemas/generated/trace-tools/flame-graphs.js';
import { counted, formatValue } from '../../analysis/format.js';
import { sum } from '../../analysis/statistics.js';
import { callTree, hotPath, type CallNode, type Frame, type Stack } from './call-tree.js';
import { evidenceIn, inWords, rowsIn, runWhole, windowParams, type RunSkill } from './runs.js';

const HOT_PATHS = 10;
const FILTERS = ['startTs', 'endTs', 'packageName', 'threadName'] as const;

export type Flame = Omit<FlameAnalysis, 'root'> & { root: CallNode };

export interface FlameAvailability {
  available: boolean;
  sampleSource?: string;
  availableSources: SampleSource[];
  missing: string[];
  warnings: string[];
}

type SourceRow = { source: string } & Record<'with_stack' | 'with_time' | 'with_thread', number>;
type Counts = Record<'self_samples' | 'self_pct' | 'total_samples' | 'total_pct', number>;

export async function flameAvailability(run: RunSkill): Promise<FlameAvailability> {
  const result = await runWhole(run, 'sample_stacks', { max_stacks: 0 });
  const sources = rowsIn<SourceRow>(result, 'sources');
  const best = sources.find(({ with_stack }) => with_stack > 0);
  return {
    available: best !== undefined,
    sampleSource: best?.source,
    availableSources: sources.map(({ source, with_stack, with_time, with_thread }) => ({
      name: source,
      hasCallsiteId: with_stack > 0,
      hasTimestamp: with_time > 0,
      hasThreadId: with_thread > 0,
    })),
    missing: best ? [] : [sources.length > 0 ? 'call_stacks' : 'cpu_samples'],
    warnings: result.diagnostics.map(inWords),
  };
}

function stacksIn(run: SkillRun): Stack[] {
  const functions = new Map(rowsIn<Frame>(run, 'functions').map((frame) => [frame.id, frame]));
  return rowsIn<{ function_ids: string; samples: number }>(run, 'stacks').map(
    ({ function_ids, samples }) => ({
      frames: (JSON.parse(function_ids) as number[]).reverse().flatMap((id) => functions.get(id) ?? []),
      samples,
    }),
  );
}

const functionsIn = (run: SkillRun, stepId: string, rankedBy: 'self_pct' | 'total_pct'): FlameFunction[] =>
  rowsIn<Frame & Counts>(run, stepId).map((row) => ({
    name: row.name,
    mappingName: row.mapping ?? undefined,
    sampleCount: row.total_samples,
    selfCount: row.self_samples,
    percentage: row[rankedBy],
    selfPercentage: row.self_pct,
    cumulativePercentage: row.total_pct,
    category: row.category,
    categoryLabel: row.kind,
  }));

/** The tables count every sample that passes the filters. Only the tree is subject to the limits. */
export async function analyseFlame(run: RunSkill, options: FlameOptions): Promise<Flame> {
  const { packageName, threadName, sampleSource, maxSampleBuckets } = options;
  const filters = {
    package: packageName,
    thread_name: threadName,
    sample_source: sampleSource,
    ...windowParams(options),
  };
  const tables = await runWhole(run, 'callstack_analysis', filters);
  const sampled = await runWhole(run, 'sample_stacks', { ...filters, max_stacks: maxSampleBuckets });
  const [profile] = rowsIn<{
    source: string | null;
    event: string | null;
    samples: number | null;
    samples_in_trace: number | null;
  }>(tables, 'profile');
  const total = profile?.samples ?? 0;
  const stacks = stacksIn(sampled);
  const { root, isPruned } = callTree(stacks, total, options);
  const undrawn = total - sum(stacks.map(({ samples }) => samples));
  const threads = rowsIn<{
    utid: number;
    thread: string;
    process: string;
    samples: number;
    share_pct: number;
  }>(tables, 'threads');
  return {
    available: Boolean(profile?.samples_in_trace),
    sampleCount: profile?.samples_in_trace ?? 0,
    filteredSampleCount: total,
    root,
    topFunctions: functionsIn(tables, 'hot_functions', 'self_pct'),
    topCumulativeFunctions: functionsIn(tables, 'inclusive_functions', 'total_pct'),
    hotPaths: stacks.slice(0, HOT_PATHS).map((stack) => hotPath(stack, total)),
    categoryBreakdown: rowsIn<Frame & Counts>(tables, 'categories').map((row) => ({
      category: row.category,
      label: row.kind,
      sampleCount: row.total_samples,
      selfCount: row.self_samples,
      percentage: row.self_pct,
    })),
    threadBreakdown: threads.map((row) => ({
      utid: row.utid,
      threadName: row.thread,
      processName: row.process,
      sampleCount: row.samples,
      percentage: row.share_pct,
    })),
    warnings: [
      ...tables.diagnostics.map(inWords),
      ...(undrawn > 0
        ? [
            `The tree leaves out the rarest stacks, with ${counted(undrawn, 'sample')}. Raise maxSampleBuckets.`,
          ]
        : []),
    ],
    ...(profile?.source && {
      source: {
        sampleTable: profile.source,
        event: profile.event ?? undefined,
        hasThreadInfo: threads.length > 0,
        filtersApplied: FILTERS.filter((name) => (options[name] ?? '') !== ''),
        truncated: isPruned || undrawn > 0,
      },
    }),
    evidenceRefIds: evidenceIn(tables, sampled),
  };
}

export function describeFlame({
  filteredSampleCount,
  topFunctions,
  categoryBreakdown,
  threadBreakdown,
  warnings,
}: FlameFigures): string {
  if (filteredSampleCount === 0) return warnings.join(' ') || 'There are no samples.';
  const sentence = (lead: string, parts: [name: string, percentage: number][]): string[] =>
    parts.length === 0
      ? []
      : [
          `${lead}: ${parts
            .slice(0, 3)
            .map(([name, part]) => `${name} (${formatValue(part, '%')})`)
            .join(', ')}.`,
        ];
  return [
    `${counted(filteredSampleCount, 'sample')}.`,
    ...sentence(
      'Hottest functions',
      topFunctions.map((row) => [row.name, row.selfPercentage]),
    ),
    ...sentence(
      'Kinds of code',
      categoryBreakdown.filter((row) => row.selfCount > 0).map((row) => [row.label, row.percentage]),
    ),
    ...sentence(
      'Busiest threads',
      threadBreakdown.map((row) => [`${row.threadName} of ${row.processName}`, row.percentage]),
    ),
  ].join(' ');
}
