import { randomUUID } from 'node:crypto';
import type { StoryEvent } from './core/events.js';
import type { Scene, SceneReport, SmartSelection } from '../../schemas/generated/scenes/scenes.js';
import type { Trace } from '../../schemas/generated/traces.js';
import type { Actor } from '../access/index.js';
import type { Analysed } from '../analysis/skills/present.js';
import type { Database } from '../platform/db/database.js';
import { fingerprint } from '../platform/hash.js';
import type { Providers } from '../providers/index.js';
import type { RunContext } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import type { Traces } from '../traces/index.js';
import { SCENE_SKILL, scenesOf, verifyScenes } from './core/detection.js';
import { planScenes, selectScenes } from './core/selection.js';
import {
  countByType,
  insightsOf,
  mainProcessOf,
  summaryOf,
  tracksOf,
  type SceneAnalysis,
} from './core/story.js';
import { runJobs, skillCaller } from './jobs.js';
import { findReport, saveReport } from './queries.js';
import { plainWording, reword } from './summary.js';

const REPORT_LIFE_MS = 7 * 24 * 3_600_000;
const JOB_BYTES_PER_SECOND = 20e6;
const MIN_JOB_SECONDS = 0.2;

export interface StoryRequest {
  traceId: string;
  purpose: 'reconstruct' | 'preview' | 'analyze';
  selection?: SmartSelection;
  forceRefresh?: boolean;
  generateTracks?: boolean;
}

export interface Story {
  report: SceneReport;
  /** Worst scene first. Empty for a preview. */
  analyses: SceneAnalysis[];
  /** The chosen scenes that no job analysed, or whose job failed. */
  leftOut: Scene[];
  /** For the run to log last. */
  closing: StoryEvent[];
}

export interface Storyteller {
  /** Detection alone, outside any run. */
  detect(
    actor: Actor,
    traceId: string,
    signal?: AbortSignal,
  ): Promise<{ detection: Analysed; scenes: Scene[] }>;
  /** The trace, and the actor's report that the same request made for the same bytes. */
  recall(actor: Actor, request: StoryRequest): Promise<{ trace: Trace; key?: string; stored?: SceneReport }>;
  /** Detects, analyses and stores a report, as part of any run. */
  tell(context: RunContext<StoryEvent>, request: StoryRequest): Promise<Story>;
}

export const etaSecOf = (jobs: number, { size }: Trace): number =>
  Math.ceil(jobs * Math.max(MIN_JOB_SECONDS, size / JOB_BYTES_PER_SECOND));

export const eligibleIn = (scenes: Scene[]): number => selectScenes(scenes).length;

const newIdentity = ({ sha256 }: Trace) => ({
  reportId: `scene-report-${randomUUID()}`,
  createdAt: Date.now(),
  expiresAt: sha256 ? Date.now() + REPORT_LIFE_MS : null,
});

function completion({ summary, displayedScenes, insights, totalDurationMs }: SceneReport): StoryEvent {
  const { tracks, scenes } = tracksOf(displayedScenes);
  return [
    'scene_reconstruction_completed',
    {
      narrative: summary,
      confidence: displayedScenes.reduce((sum, scene) => sum + scene.confidenceScore, 0) / scenes.length,
      executionTimeMs: totalDurationMs,
      scenes,
      trackEvents: tracks,
      findings: insights.map(({ title, body, severity, relatedDisplayedSceneIds: [id] }) => ({
        id,
        severity,
        title,
        description: body,
      })),
    },
  ];
}

interface Dependencies {
  db: Database;
  traces: Traces;
  skills: Skills;
  providers: Providers;
}

export function createStoryteller({ db, traces, skills, providers }: Dependencies): Storyteller {
  const recall: Storyteller['recall'] = async (actor, { traceId, purpose, selection, forceRefresh }) => {
    const trace = await traces.get(actor, traceId);
    if (!trace.sha256) return { trace };
    const { cacheKey } = await skills.plan(actor, SCENE_SKILL, {});
    const chosen = purpose === 'analyze' && [selection?.scope, selection?.sceneTypes, selection?.sceneIds];
    const key = fingerprint([trace.sha256 + (trace.mapping?.sha256 ?? ''), cacheKey, purpose, chosen]);
    if (forceRefresh) return { trace, key };
    return { trace, key, stored: await db.scoped(actor, (tx) => findReport(tx, actor, 'cache_key', key)) };
  };

  // Skill results are cached, so a reused report and a run that resumes take the same path as a first one, and
  // each run's log is whole.
  const tell: Storyteller['tell'] = async (context, request) => {
    const { traceId, purpose, selection, generateTracks = true } = request;
    const startedAt = Date.now();
    const { trace, key, stored } = await recall(context.actor, request);
    const call = skillCaller(skills, context, traceId);

    await context.emit('progress', { phase: 'detecting', message: 'Detecting scenes.' });
    const { analysed: detection, shown } = await call(SCENE_SKILL, {});
    const scenes = scenesOf(detection);
    const sceneVerification = verifyScenes(scenes, detection);
    const selected = purpose === 'preview' ? [] : selectScenes(scenes, selection);
    const planned = planScenes(selected, scenes);
    await context.emit('scene_story_detected', {
      scenes,
      sceneVerification,
      previewOnly: purpose === 'preview',
      analysisIntervals: planned.length,
      candidateIntervals: eligibleIn(scenes),
    });
    if (generateTracks) await context.emit('track_data', tracksOf(scenes));
    if (purpose === 'analyze') {
      await context.emit('scene_story_smart_eta_refined', {
        etaSec: etaSecOf(planned.length, trace),
        etaConfidence: 'low',
        expectedDeepDives: planned.length,
        selectionMode: selection?.scope ?? 'all',
        selectedSceneCount: selected.length,
      });
    }

    const finished = await runJobs(context, call, planned);
    const analyses = finished.flatMap(({ analysis }) => analysis ?? []);
    const partialReport = analyses.length < finished.length;
    const reused = partialReport ? undefined : stored;
    const plain = summaryOf(detection, analyses, selected.length);
    const wantsAModel = purpose === 'reconstruct' && scenes.length > 0;
    const { summary, generatedBy } =
      reused ?? (wantsAModel ? await reword(providers, context, plain) : plainWording(plain));
    const { reportId, createdAt, expiresAt } = reused ?? newIdentity(trace);
    const { traceDurationMs = 0, deviceModel: device, androidVersion } = detection.traceMetadata;
    const report: SceneReport = {
      reportId,
      traceId,
      createdAt,
      expiresAt,
      summary,
      generatedBy,
      partialReport,
      sceneVerification,
      ...(trace.sha256
        ? { traceHash: trace.sha256, traceOrigin: 'file', cachePolicy: 'disk_7d' }
        : { traceHash: null, traceOrigin: 'external_rpc', cachePolicy: 'memory_session' }),
      traceMeta: { durationSec: traceDurationMs / 1000, device, androidVersion, app: mainProcessOf(scenes) },
      displayedScenes: scenes,
      cachedDataEnvelopes: shown.envelopes,
      jobs: finished.map(({ job }) => job),
      insights: insightsOf(analyses),
      totalDurationMs: Date.now() - startedAt,
    };

    const sceneCount = scenes.length;
    const ready = { reportId, partial: partialReport, summary, sceneCount, jobCount: finished.length };
    await context.emitAll([['scene_story_report_ready', ready]], (tx) =>
      saveReport(tx, context.run, report, key),
    );
    if (purpose === 'preview') {
      await context.emit('scene_story_selection_ready', {
        reportId,
        sceneCount,
        sceneVerification,
        candidateIntervalCount: eligibleIn(scenes),
        sceneTypeCounts: countByType(scenes),
      });
    }
    const leftOut = selected.filter(({ analysisState }) => analysisState !== 'completed');
    return { report, analyses, leftOut, closing: sceneCount > 0 ? [completion(report)] : [] };
  };

  return {
    recall,
    tell,
    async detect(actor, traceId, signal) {
      const plan = await skills.plan(actor, SCENE_SKILL, {});
      const detection = await skills.analyse(actor, plan, traceId, { signal });
      return { detection, scenes: scenesOf(detection) };
    },
  };
}
