import type { Quality } from '../../../schemas/generated/common.js';
import type { SkillRun } from '../../../schemas/generated/skills.js';
import type {
  CoreUsage,
  FourQuadrant,
  FrameStats,
  TemplateRequest,
} from '../../../schemas/generated/trace-tools/templates.js';
import { CodedError } from '../../platform/errors.js';
import { evidenceIn, rowsIn, runWhole, share, windowParams, type RunSkill } from './runs.js';
import { coreUsage, fourQuadrant } from './thread-templates.js';

interface TemplateData {
  four_quadrant: FourQuadrant;
  cpu_core_distribution: CoreUsage;
  frame_stats: FrameStats;
}

export type TemplateName = keyof TemplateData;

export interface TemplateResult<Name extends TemplateName> {
  data: TemplateData[Name] | null;
  summary: string;
  evidenceRefIds: string[];
  quality: Quality;
}

type FrameTotals = { package: string; frames: number; janky_frames: number } & Record<
  'fps' | `${'mean' | 'p50' | 'p90' | 'p95' | 'p99' | 'max'}_ms`,
  number | null
>;

function frameStats(run: SkillRun): FrameStats | null {
  const [totals] = rowsIn<FrameTotals>(run, 'totals');
  if (!totals?.frames) return null;
  const janky = rowsIn<{ ts: string; dur_ms: number | null; vsyncs_missed: number | null }>(
    run,
    'janky_frames',
  );
  const buckets = rowsIn<{ from_ms: number; to_ms: number; frames: number }>(run, 'histogram');
  return {
    packageName: totals.package,
    summary: {
      totalFrames: totals.frames,
      avgFps: totals.fps,
      jankCount: totals.janky_frames,
      jankPercentage: share(totals.janky_frames, totals.frames),
      avgFrameDurationMs: totals.mean_ms,
    },
    percentiles: {
      p50Ms: totals.p50_ms,
      p90Ms: totals.p90_ms,
      p95Ms: totals.p95_ms,
      p99Ms: totals.p99_ms,
      maxMs: totals.max_ms,
    },
    jankFrames: janky.map(({ ts, dur_ms, vsyncs_missed }) => ({
      timestamp: ts,
      durationMs: dur_ms,
      vsyncsMissed: vsyncs_missed,
    })),
    visualization: {
      type: 'histogram',
      data: buckets.map(({ from_ms, to_ms, frames }) => ({
        bucketStart: from_ms,
        bucketEnd: to_ms,
        count: frames,
      })),
    },
  };
}

const TEMPLATES: {
  [Name in TemplateName]: {
    skillId: string;
    shape: (run: SkillRun) => TemplateData[Name] | null;
    words: RegExp;
  };
} = {
  four_quadrant: {
    skillId: 'thread_time_split',
    shape: fourQuadrant,
    words: /\b(?:quadrants?|binder|locks?|i\/?o|blocked|blocking|breakdown)\b|象限|阻塞|锁|耗时分布/gi,
  },
  cpu_core_distribution: {
    skillId: 'thread_core_usage',
    shape: coreUsage,
    words: /\b(?:cpus?|cores?|frequenc(?:y|ies)|clocks?)\b|大核|小核|核心|频率/gi,
  },
  frame_stats: {
    skillId: 'frame_statistics',
    shape: frameStats,
    words: /\b(?:frames?|fps|janky?|stutters?|scroll(?:ing)?)\b|帧|卡顿|滑动/gi,
  },
};

/** The template with most of its words in the question. */
export function templateFor(question: string): TemplateName | undefined {
  const hits = (name: TemplateName): number => question.match(TEMPLATES[name].words)?.length ?? 0;
  return (Object.keys(TEMPLATES) as TemplateName[]).filter(hits).sort((a, b) => hits(b) - hits(a))[0];
}

export async function runTemplate<Name extends TemplateName>(
  run: RunSkill,
  name: Name,
  request: Omit<TemplateRequest, 'traceId'>,
): Promise<TemplateResult<Name>> {
  const { skillId, shape } = TEMPLATES[name];
  const { threadId: tid, utid, packageName } = request;
  const result = await runWhole(run, skillId, { package: packageName, tid, utid, ...windowParams(request) });
  if ((utid ?? tid ?? packageName) !== undefined && result.sections.focus?.rowCount === 0) {
    const asked =
      utid !== undefined ? `with utid ${utid}` : tid !== undefined ? `with tid ${tid}` : `of ${packageName}`;
    throw new CodedError(
      'thread_not_found',
      `The trace has no thread ${asked}. Its table \`thread\` lists them.`,
    );
  }
  return {
    data: shape(result),
    summary: result.summary,
    evidenceRefIds: evidenceIn(result),
    quality: result.quality,
  };
}
