import type * as api from '../../schemas/generated/scenes/scenes.js';
import type { Actor } from '../access/index.js';
import { requireAi } from '../platform/ai-policy.js';
import { pick } from '../platform/collections.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Providers } from '../providers/index.js';
import { deleteRuns, findRun, type Follow, type Run, type RunEvent, type Runs } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import type { Traces } from '../traces/index.js';
import { planScenes, selectScenes, skillFor } from './core/selection.js';
import { tracksOf } from './core/story.js';
import { SCENE_TYPES } from './core/types.js';
import { findReport, reportOfRun } from './queries.js';
import { etaSecOf, type Storyteller } from './story.js';

const KIND = 'scene';

const STATUSES = {
  queued: 'pending',
  running: 'running',
  completed: 'completed',
  partial: 'completed',
  failed: 'failed',
  cancelled: 'cancelled',
} as const;

type Reply<T> = Promise<Omit<T, 'success'>>;

export interface Reconstructions {
  /** Throws while the feature is off. */
  requireEnabled(): void;
  preview(actor: Actor, traceId: string, signal: AbortSignal): Reply<api.ReconstructionPreview>;
  start(actor: Actor, request: api.ReconstructionRequest): Promise<string>;
  report(actor: Actor, reportId: string): Promise<api.SceneReport>;
  follow(
    actor: Actor,
    id: string,
  ): Promise<{ follow: Follow<RunEvent<'scene'>>; status: string; traceId: string }>;
  status(actor: Actor, id: string): Reply<api.ReconstructionState>;
  tracks(actor: Actor, id: string): Reply<api.SceneTracks>;
  deepDive(actor: Actor, id: string, scene: api.DeepDiveRequest, signal: AbortSignal): Promise<api.DeepDive>;
  cancel(actor: Actor, id: string): Promise<{ cancelled: boolean; sessionStatus: api.ReconstructionStatus }>;
  remove(actor: Actor, id: string): Promise<void>;
}

export interface Dependencies {
  config: Config;
  db: Database;
  runs: Runs;
  traces: Traces;
  skills: Skills;
  providers: Providers;
}

export function createReconstructions(
  { config, db, runs, traces, skills, providers }: Dependencies,
  storyteller: Storyteller,
): Reconstructions {
  async function runOf(actor: Actor, id: string): Promise<Run<'scene'>> {
    const run = await db.scoped(actor, (tx) => findRun(tx, KIND, id));
    if (run?.user_id === actor.userId) return run;
    throw new CodedError(
      'reconstruction_not_found',
      'You have no scene reconstruction with that id. Start one.',
    );
  }

  const resultOf = async (actor: Actor, run: Run): Promise<api.SceneReport | undefined> =>
    STATUSES[run.status] === 'completed'
      ? db.scoped(actor, (tx) => reportOfRun(tx, actor, run.id))
      : undefined;

  const cancel: Reconstructions['cancel'] = async (actor, id) => {
    const notice = { scope: 'session', reason: 'user_requested', sessionId: id };
    const cancelled = await runs.cancel(actor, await runOf(actor, id), ['scene_story_cancelled', notice]);
    return { cancelled, sessionStatus: STATUSES[(await runOf(actor, id)).status] };
  };

  return {
    cancel,

    requireEnabled() {
      if (config.isSceneReconstructionOn) return;
      throw new CodedError(
        'FEATURE_DISABLED',
        'Scene reconstruction is turned off by FEATURE_AGENT_SCENE_RECONSTRUCT.',
      );
    },

    async preview(actor, traceId, signal) {
      const { trace, stored } = await storyteller.recall(actor, { traceId, purpose: 'reconstruct' });
      if (stored) {
        const sceneCount = stored.displayedScenes.length;
        return {
          traceDurationSec: stored.traceMeta.durationSec,
          estimate: { expectedScenes: sceneCount, etaSec: 0, estimatedUsd: 0, confidence: 'high' },
          cached: {
            ...pick(stored, 'reportId', 'createdAt', 'expiresAt', 'cachePolicy', 'partialReport'),
            sceneCount,
            jobCount: stored.jobs.length,
          },
        };
      }
      const { detection, scenes } = await storyteller.detect(actor, traceId, signal);
      const callsModel = scenes.length > 0 && (await providers.resolve(actor)) !== undefined;
      return {
        traceDurationSec: (detection.traceMetadata.traceDurationMs ?? 0) / 1000,
        estimate: {
          expectedScenes: scenes.length,
          etaSec: etaSecOf(planScenes(selectScenes(scenes), scenes).length, trace),
          estimatedUsd: callsModel ? undefined : 0,
          confidence: callsModel ? 'low' : 'medium',
        },
        cached: null,
      };
    },

    async start(actor, { traceId, options: { forceRefresh, generateTracks } = {} }) {
      requireAi(config.ai, 'scene_reconstruct_start');
      await traces.get(actor, traceId);
      const input = { traceId, forceRefresh, generateTracks };
      return db.scoped(actor, (tx) =>
        runs.startIn(tx, actor, { kind: KIND, input, request: input, uses: { traceIds: [traceId] } }),
      );
    },

    async report(actor, reportId) {
      const report = await db.scoped(actor, (tx) => findReport(tx, actor, 'id', reportId));
      if (report) return report;
      throw new CodedError(
        'scene_report_not_found',
        'You have no such scene report, or it has expired. Reconstruct the trace again.',
      );
    },

    async follow(actor, id) {
      const run = await runOf(actor, id);
      return { follow: runs.follow(actor, run), status: STATUSES[run.status], traceId: run.input.traceId };
    },

    async status(actor, id) {
      const run = await runOf(actor, id);
      const report = await resultOf(actor, run);
      return {
        analysisId: id,
        status: STATUSES[run.status],
        error: run.error?.message,
        result: report && {
          ...pick(report, 'reportId', 'summary', 'cachePolicy', 'partialReport'),
          scenesCount: report.displayedScenes.length,
          jobCount: report.jobs.length,
          executionTimeMs: report.totalDurationMs,
        },
      };
    },

    async tracks(actor, id) {
      const run = await runOf(actor, id);
      const report = await resultOf(actor, run);
      if (report) return tracksOf(report.displayedScenes);
      const status = STATUSES[run.status];
      throw new CodedError(
        'reconstruction_not_completed',
        `Only a completed reconstruction has tracks, and this one is ${status}.`,
        { status },
      );
    },

    async deepDive(actor, id, { eventId, eventType, startTs, endTs, appPackage }, signal) {
      const run = await runOf(actor, id);
      const usual = SCENE_TYPES.get(eventType)?.deepDive;
      if (!usual) {
        const types = [...SCENE_TYPES].filter(([, { deepDive }]) => deepDive).map(([type]) => type);
        throw new CodedError('no_deep_dive', `eventType must be one of: ${types.join(', ')}.`);
      }
      const scene = (await resultOf(actor, run))?.displayedScenes.find((each) => each.id === eventId);
      const skillId = skillFor(usual, scene);
      const params = { package: appPackage ?? scene?.processName, start_ts: startTs, end_ts: endTs };
      const request = { skillId, traceId: run.input.traceId, params };
      const { success, summary, displayResults, diagnostics } = await skills.execute(actor, request, signal);
      return { success, eventId, skillId, description: summary, result: displayResults, diagnostics };
    },

    async remove(actor, id) {
      await cancel(actor, id);
      await db.scoped(actor, (tx) => deleteRuns(tx, [id]));
    },
  };
}
