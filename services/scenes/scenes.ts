import type { QuickScene, SmartScenePreview, SmartSelection } from '../../schemas/generated/scenes/scenes.js';
import type { PipelineTeaching, TeachingRequest } from '../../schemas/generated/scenes/teaching.js';
import type { Actor } from '../access/index.js';
import type { Kinds, RunContext } from '../runs/index.js';
import type { StoryEvent } from './core/events.js';
import { checkSelectionShape, invalidSelection, selectScenes } from './core/selection.js';
import { countByType } from './core/story.js';
import { PIPELINE_SKILL, rangeToTeach, teachingOf } from './core/teaching.js';
import { findReport } from './queries.js';
import { createReconstructions, type Dependencies, type Reconstructions } from './reconstructions.js';
import { sceneKind } from './run-kind.js';
import { createStoryteller, eligibleIn, type Story } from './story.js';

export interface SmartRequest {
  traceId: string;
  action: 'preview' | 'analyze';
  selection?: SmartSelection;
  forceRefresh?: boolean;
  generateTracks?: boolean;
}

export type SmartResult = Omit<Story, 'report'> & { preview: SmartScenePreview };

export interface Scenes {
  kinds: Kinds;
  reconstructions: Reconstructions;
  detect(
    actor: Actor,
    traceId: string,
    signal: AbortSignal,
  ): Promise<{ scenes: QuickScene[]; summary: string }>;
  teach(
    actor: Actor,
    request: TeachingRequest,
    signal: AbortSignal,
  ): Promise<Omit<PipelineTeaching, 'success'>>;
  /** The agent's smart preset, inside the agent's own run. It logs every Skill call with its evidence. */
  smart(context: RunContext<StoryEvent>, request: SmartRequest): Promise<SmartResult>;
  /** Refuses at once a selection that is malformed, or names a report or scene that is not this trace's and actor's. */
  checkSelection(actor: Actor, traceId: string, selection?: SmartSelection): Promise<void>;
}

export function createScenes(dependencies: Dependencies): Scenes {
  const { db, traces, skills } = dependencies;
  const storyteller = createStoryteller(dependencies);

  return {
    kinds: { scene: sceneKind(storyteller) },
    reconstructions: createReconstructions(dependencies, storyteller),

    async detect(actor, traceId, signal) {
      const { detection, scenes } = await storyteller.detect(actor, traceId, signal);
      return {
        summary: detection.summary,
        scenes: scenes.map(
          ({ sceneType, startTs, endTs, durationMs, confidenceScore, processName, metadata }) => ({
            type: sceneType,
            startTs,
            endTs,
            durationMs,
            metadata,
            confidence: confidenceScore,
            appPackage: processName,
          }),
        ),
      };
    },

    async teach(actor, request, signal) {
      const { traceId, processName, packageName } = request;
      const range = rangeToTeach(request);
      const params = { package: processName || packageName, start_ts: range.start, end_ts: range.end };
      const plan = await skills.plan(actor, PIPELINE_SKILL, params);
      return teachingOf(await skills.analyse(actor, plan, traceId, { signal }), traceId, range);
    },

    async smart(context, { action, ...request }) {
      const { report, ...story } = await storyteller.tell(context, { ...request, purpose: action });
      const { reportId, displayedScenes: scenes, sceneVerification } = report;
      const counts = { eligibleSceneCount: eligibleIn(scenes), sceneTypeCounts: countByType(scenes) };
      return { preview: { reportId, scenes, sceneVerification, ...counts }, ...story };
    },

    async checkSelection(actor, traceId, selection = {}) {
      checkSelectionShape(selection);
      const { reportId, scope } = selection;
      if (reportId !== undefined) {
        const { sha256 } = await traces.get(actor, traceId);
        const report = await db.scoped(actor, (tx) => findReport(tx, actor, 'id', reportId));
        if (!report || (report.traceId !== traceId && report.traceHash !== sha256))
          throw invalidSelection(
            'smartSelection.reportId is no report of yours on this trace. Preview it again.',
          );
      }
      if (scope === 'scene_ids') selectScenes((await storyteller.detect(actor, traceId)).scenes, selection);
    },
  };
}
