import type { SkillListing, SkillRun } from '../../schemas/generated/skills.js';
import type {
  ShortcutRequest,
  ShortcutRun,
  SqlAnswer,
  TimeRange,
} from '../../schemas/generated/trace-tools/sql.js';
import type { Actor } from '../access/index.js';
import { pick } from '../platform/collections.js';
import { CodedError } from '../platform/errors.js';
import type { Skills } from '../skills/index.js';
import { windowParams } from './core/runs.js';

export interface Shortcuts {
  listSkills(actor: Actor): Promise<SkillListing[]>;
  /** A Skill's whole result. */
  runSkill(
    actor: Actor,
    skillId: string,
    request: ShortcutRequest,
    signal?: AbortSignal,
  ): Promise<ShortcutRun>;
  /** A Skill's result, with its first table in front. */
  answerWith(
    actor: Actor,
    skillId: string,
    request: ShortcutRequest,
    signal?: AbortSignal,
  ): Promise<SqlAnswer>;
  /** The same, of the Skill that the question calls for. */
  answer(
    actor: Actor,
    request: ShortcutRequest & { question: string; timeRange?: TimeRange },
    signal?: AbortSignal,
  ): Promise<SqlAnswer>;
}

function toAnswer(run: SkillRun): SqlAnswer {
  const [first] = run.envelopes;
  const { columns = [], rows = [] } = first?.data ?? {};
  return {
    ...pick(run, 'success', 'summary', 'diagnostics', 'quality'),
    analysisType: run.skillId,
    sql: first?.meta.sql,
    columns,
    rows,
    rowCount: rows.length,
    metrics: Object.fromEntries(run.metrics.map(({ key, value }) => [key, value])),
    details: run.sections,
  };
}

export function createShortcuts({ skills }: { skills: Skills }): Shortcuts {
  const execute = (
    actor: Actor,
    skillId: string,
    { traceId, packageName }: ShortcutRequest,
    signal?: AbortSignal,
  ) => skills.execute(actor, { skillId, traceId, packageName }, signal);

  return {
    listSkills: (actor) => skills.list(actor),

    async runSkill(...call) {
      const run = await execute(...call);
      return { ...run, analysisType: run.skillId, skillEngine: true, skillEngineVersion: 'v2' };
    },

    answerWith: async (...call) => toAnswer(await execute(...call)),

    async answer(actor, { traceId, packageName, question, timeRange }, signal) {
      const params = timeRange && windowParams({ startTs: timeRange.start, endTs: timeRange.end });
      const run = await skills.answer(actor, { traceId, packageName, question, params }, signal);
      if (run.skillId === null) throw new CodedError('question_not_understood', run.summary);
      return toAnswer(run);
    },
  };
}
