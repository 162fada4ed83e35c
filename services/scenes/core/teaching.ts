import type {
  Lesson,
  ObservedFlow,
  PipelineDetection,
  PipelineTeaching,
  TeachingRequest,
} from '../../../schemas/generated/scenes/teaching.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { flowOf, type FlowRow } from './flow.js';
import { PIPELINES, THREADS, type Pipeline } from './pipelines.js';
import { stepOf } from './tables.js';

export const PIPELINE_SKILL = 'rendering_pipeline_detection';
const UNKNOWN = 'UNKNOWN';
const DOC_PATH = 'docs/topics/scenes.md#rendering-pipelines';

interface Range {
  source: 'request' | 'selection' | 'visible_window' | 'trace';
  start?: string | number;
  end?: string | number;
}

/** The most specific range that the request gives. */
export function rangeToTeach({
  startTs,
  endTs,
  selectionContext: chosen = {},
  visibleWindow: seen = {},
}: TeachingRequest): Range {
  const eventEnd = chosen.ts === undefined ? undefined : String(BigInt(chosen.ts) + BigInt(chosen.dur ?? 0));
  const ranges: Range[] = [
    { source: 'request', start: startTs, end: endTs },
    { source: 'selection', start: chosen.startNs ?? chosen.ts, end: chosen.endNs ?? eventEnd },
    { source: 'visible_window', start: seen.startTs ?? seen.startNs, end: seen.endTs ?? seen.endNs },
  ];
  const range = ranges.find(({ start, end }) => (start ?? end) !== undefined) ?? { source: 'trace' };
  if (range.start !== undefined && range.end !== undefined && BigInt(range.start) > BigInt(range.end))
    throw new CodedError('invalid_request', 'The time range ends before it starts.');
  return range;
}

function lessonOf({ title, summary, stages, threads, slices = [] }: Pipeline): Lesson {
  const threadRoles = [...threads, 'flinger' as const].map((key) => {
    const [thread, responsibility, traceTag]: readonly [string, string, string?] = THREADS[key];
    return { thread, responsibility, traceTag };
  });
  const chain = [...stages, 'SurfaceFlinger', 'Display'].map((stage, index) => `s${index}["${stage}"]`);
  return {
    title,
    summary,
    threadRoles,
    docPath: DOC_PATH,
    mermaidBlocks: [`flowchart LR\n  ${chain.join(' --> ')}`],
    keySlices: distinct([...threadRoles.map(({ traceTag }) => traceTag), ...slices]),
  };
}

function detectionOf(analysed: Analysed, missing: string[]): PipelineDetection {
  const found = stepOf<{ pipeline_id: string; is_feature: number; confidence: number }>(
    analysed,
    'pipelines',
  ).rows;
  const signs = new Set(stepOf<{ sign: string }>(analysed, 'signs').rows.map(({ sign }) => sign));
  const ranked = (isFeature: number) =>
    found
      .filter((row) => row.is_feature === isFeature)
      .map(({ pipeline_id: id, confidence }) => ({ id, confidence }));
  const typesOf = (pipelines: PipelineDetection['candidates']) =>
    [...groupBy(pipelines, ({ id }) => PIPELINES[id]?.renderingType ?? UNKNOWN)].map(
      ([id, [{ confidence }]]) => ({ id, confidence }),
    );
  const firstSeen = (otherwise: string, ...names: string[]): string =>
    names.find((name) => signs.has(name))?.toUpperCase() ?? otherwise;

  const [candidates, features] = [ranked(0), ranked(1)];
  const primary = candidates[0] ?? { id: UNKNOWN, confidence: 0 };
  const typeId = PIPELINES[primary.id]?.renderingType ?? UNKNOWN;
  return {
    detected: candidates.length > 0,
    primaryPipelineId: primary.id,
    primaryRenderingTypeId: typeId,
    primaryConfidence: primary.confidence,
    primary_pipeline: primary,
    renderingType: { id: typeId, docPath: DOC_PATH },
    candidates,
    renderingTypeCandidates: typesOf(candidates),
    relatedRenderingTypes: typesOf(features).filter(({ id }) => id !== typeId),
    features: features.map(({ id, confidence }) => ({ name: id, detected: true, value: confidence })),
    subvariants: {
      buffer_mode: firstSeen(UNKNOWN, 'blast', 'legacy_queue').replace('_QUEUE', ''),
      flutter_engine: signs.has('flutter') ? firstSeen(UNKNOWN, 'impeller', 'skia') : 'N/A',
      webview_mode:
        candidates.find(({ id }) => id.startsWith('WEBVIEW_'))?.id.replace('WEBVIEW_', '') ?? 'N/A',
      game_engine: firstSeen('N/A', 'unity', 'unreal', 'godot'),
    },
    traceRequirementsMissing: missing,
    trace_requirements_missing: missing,
  };
}

const pinsOf = ({ lanes }: Pick<ObservedFlow, 'lanes'>): PipelineTeaching['pinInstructions'] =>
  [...groupBy(lanes, ({ threadName, processName }) => threadName ?? processName ?? '')]
    .filter(([name]) => name)
    .map(([name, [{ threadName, title }]], index) => ({
      // A pattern is a regular expression, and a name from a trace is only text.
      pattern: `^${name.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`,
      matchBy: threadName ? 'thread' : 'process',
      priority: index + 1,
      reason: `${title}.`,
    }));

export function teachingOf(
  analysed: Analysed,
  traceId: string,
  { source }: Range,
): Omit<PipelineTeaching, 'success'> {
  const [app] = stepOf<{ start_ts: string; end_ts: string }>(analysed, 'app').rows;
  const [best] = stepOf<{ pipeline_id: string; is_feature: number }>(analysed, 'pipelines').rows;
  const primaryId = best?.is_feature === 0 ? best.pipeline_id : undefined;
  const flow = flowOf(stepOf<FlowRow>(analysed, 'flow').rows, distinct([primaryId]));
  const { missingSignals: warnings } = flow.completeness;
  const detection = detectionOf(analysed, warnings);
  const pipeline = PIPELINES[detection.primaryPipelineId];
  const teaching = pipeline ? lessonOf(pipeline) : null;
  const instructions = pinsOf(flow);
  const isPartial = warnings.length > 0;
  const processes = stepOf<{
    upid: number;
    process: string;
    frames: number;
    render_thread_tid: number | null;
  }>(analysed, 'processes');
  return {
    schemaVersion: 'teaching.pipeline.v2',
    summary: analysed.summary,
    detection,
    teaching,
    teachingContent: teaching,
    featureLessons: detection.features.flatMap(({ name }) =>
      PIPELINES[name] ? lessonOf(PIPELINES[name]) : [],
    ),
    observedFlow: {
      schemaVersion: 'observed-flow.v1',
      context: {
        traceId,
        packageName: analysed.subject.package,
        timeRange: app && { startTs: app.start_ts, endTs: app.end_ts, source },
      },
      ...flow,
    },
    pinInstructions: instructions,
    pinPlan: {
      status: instructions.length === 0 ? 'empty' : isPartial ? 'partial' : 'planned',
      instructions,
      warnings,
      summary: `Tracks to pin: ${instructions.length}.`,
    },
    overlayPlan: {
      status: flow.events.length === 0 ? 'empty' : isPartial ? 'partial' : 'ready',
      eventIds: flow.events.map(({ id }) => id),
      keySliceNames: teaching?.keySlices ?? [],
      warnings,
      summary: `Events to mark: ${flow.events.length}.`,
    },
    activeRenderingProcesses: processes.rows.map(({ upid, process, frames, render_thread_tid }) => ({
      upid,
      processName: process,
      frameCount: frames,
      renderThreadTid: render_thread_tid,
    })),
    warnings: analysed.diagnostics.map(({ id, severity, message }) => ({
      code: id,
      severity: severity === 'critical' ? 'error' : severity,
      message,
      source: PIPELINE_SKILL,
    })),
  };
}
