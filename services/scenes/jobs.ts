import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import type { JobStage, StoryEvent } from './core/events.js';
import type { SceneJob } from '../../schemas/generated/scenes/scenes.js';
import type { SkillRun } from '../../schemas/generated/skills.js';
import { presentRun, type Analysed } from '../analysis/skills/present.js';
import { CodedError, hasCode } from '../platform/errors.js';
import type { RunContext } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import type { PlannedScene } from './core/selection.js';
import type { SceneAnalysis } from './core/story.js';

const CONCURRENCY = 3;
const MAX_ATTEMPTS = 2;

export type CallSkill = (
  skillId: string,
  params: Record<string, unknown>,
) => Promise<{ analysed: Analysed; shown: SkillRun; taskId: string }>;

/** Logs each call as the agent logs its own, so that one reader serves both. */
export const skillCaller =
  (skills: Skills, context: RunContext<StoryEvent>, traceId: string): CallSkill =>
  async (skillId, params) => {
    const { actor, signal } = context;
    const taskId = `task-${randomUUID()}`;
    const startedAt = performance.now();
    const args = { skillId, params, traceId };
    const message = `Running ${skillId}.`;
    await context.emit('agent_task_dispatched', { taskId, toolName: 'invoke_skill', args, message });
    try {
      const plan = await skills.plan(actor, skillId, params);
      const analysed = await skills.analyse(actor, plan, traceId, { signal });
      const shown = presentRun(analysed, { traceId, cached: false, startedAt });
      await context.emit('data', { taskId, envelope: shown.envelopes });
      await context.emit('agent_response', { taskId, result: analysed.summary });
      return { analysed, shown, taskId };
    } catch (error) {
      if (error instanceof CodedError && !signal.aborted)
        await context.emit('agent_response', { taskId, result: error.message, isError: true });
      throw error;
    }
  };

export interface FinishedJob {
  job: SceneJob;
  analysis?: SceneAnalysis;
}

/** A job that fails twice leaves the others be. */
export async function runJobs(
  context: RunContext<StoryEvent>,
  call: CallSkill,
  planned: PlannedScene[],
): Promise<FinishedJob[]> {
  const announce = (event: JobStage, { scene, interval }: PlannedScene, fields: object): Promise<void> =>
    context.emit(`scene_story_${event}`, {
      jobId: scene.analysisJobId,
      displayedSceneId: scene.id,
      skillId: interval.skillId,
      ...fields,
    });

  async function run(each: PlannedScene, attempt: number, startedAt: number): Promise<FinishedJob> {
    const { scene, interval } = each;
    const { skillId, params } = interval;
    const job = {
      jobId: scene.analysisJobId ?? '',
      analysisId: context.run.id,
      attempt,
      startedAt,
      interval,
    };
    await announce('started', each, { attempt, state: 'running' });
    let message: string;
    try {
      const { analysed, shown, taskId } = await call(skillId, params);
      if (analysed.success) {
        const { displayResults, envelopes: dataEnvelopes, executionTimeMs: durationMs } = shown;
        const state = (scene.analysisState = 'completed');
        const brief = { durationMs, displayResultCount: displayResults.length };
        await announce('completed', each, { attempt, state, result: brief });
        const tables = { displayResults, dataEnvelopes, durationMs };
        const result = { jobId: job.jobId, displayedSceneId: scene.id, skillId, ...tables };
        return {
          job: { ...job, state, endedAt: Date.now(), result },
          analysis: { scene, skillId, params, analysed, taskId },
        };
      }
      message =
        analysed.diagnostics.find(({ id }) => id.startsWith('step_failed'))?.message ?? analysed.summary;
    } catch (error) {
      const endsTheRun =
        context.signal.aborted || hasCode(error, 'cancelled', 'shutting_down', 'trace_not_found');
      if (endsTheRun || !(error instanceof CodedError)) throw error;
      message = error.message;
    }
    if (attempt < MAX_ATTEMPTS) {
      await announce('retrying', each, { attempt, state: 'queued', error: { message } });
      return run(each, attempt + 1, startedAt);
    }
    const failure = { state: (scene.analysisState = 'failed'), error: { message } } as const;
    await announce('failed', each, { attempt, ...failure });
    return { job: { ...job, ...failure, endedAt: Date.now() } };
  }

  for (const each of planned) {
    Object.assign(each.scene, { analysisJobId: `job-${each.scene.id}`, analysisState: 'queued' });
    await announce('queued', each, { attempt: 0, state: 'queued' });
  }
  return pMap(planned, (each) => run(each, 1, Date.now()), { concurrency: CONCURRENCY });
}
