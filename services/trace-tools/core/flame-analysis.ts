import type { SkillRun } from '../../../schemas/generated/skills.js';
import type {
  FlameAnalysis,
  FlameFigures,
  FlameFunction,
  FlameOptions,
  SampleSource,
} from '../../../schemas/generated/trace-tools/flame-graphs.js';
import { formatValue } from '../../analysis/format.js';
import { callTree, hotPath, type CallNode, type Frame } from './call-tree.js';
import { amountOf, readProfile, type Profile, type SourceRow } from './profile.js';
import { inWords, rowsIn, runWhole, type RunSkill } from './runs.js';

const HOT_PATHS = 10;

export type Flame = Omit<FlameAnalysis, 'root'> & { root: CallNode };

export interface FlameAvailability {
  available: boolean;
  sampleSource?: string;
  availableSources: SampleSource[];
  missing: string[];
  warnings: string[];
}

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
export function flameOf(profile: Profile, options: FlameOptions = {}): Flame {
  const { tables, stacks, source, event, unit, total, totalInTrace, warnings, evidenceRefIds } = profile;
  const { root, isPruned } = callTree(stacks, total, options);
  const threads = rowsIn<{
    utid: number;
    thread: string;
    process: string;
    samples: number;
    share_pct: number;
  }>(tables, 'threads');
  return {
    available: totalInTrace > 0,
    sampleCount: totalInTrace,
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
    warnings,
    ...(source && {
      source: {
        sampleTable: source,
        event,
        unit,
        hasThreadInfo: threads.length > 0,
        filtersApplied: profile.filtersApplied,
        truncated: isPruned || profile.leftOut > 0,
      },
    }),
    evidenceRefIds,
  };
}

export const analyseFlame = async (run: RunSkill, options: FlameOptions): Promise<Flame> =>
  flameOf(await readProfile(run, options), options);

export function describeFlame({
  filteredSampleCount,
  topFunctions,
  categoryBreakdown,
  threadBreakdown,
  warnings,
  source,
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
    `${amountOf(filteredSampleCount, source?.unit)}.`,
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
