import { sql } from 'kysely';
import type { LogLine, LogSummary } from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import { distinct } from '../platform/collections.js';
import type { Config } from '../platform/config.js';
import type { Database, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { eventsOf } from '../runs/index.js';
import { findHistory, type History } from './sessions.js';

const LISTED_SESSIONS = 100;
const LEVELS: Record<string, LogLine['level'] | undefined> = {
  run_failed: 'error',
  degraded: 'warn',
  run_cancelled: 'warn',
};
const COMPONENTS: [RegExp, string][] = [
  [/^run_/, 'run'],
  [/^(agent_|data$)/, 'tools'],
  [/^scene_|^track_/, 'scenes'],
  [/./, 'agent'],
];

interface LogFilter {
  level?: string;
  component?: string;
  search?: string;
  limit: number;
}

/** A view of the runs' events, without their tables. */
export interface Logs {
  list(actor: Actor): Promise<LogSummary[]>;
  read(actor: Actor, sessionId: string, filter: LogFilter): Promise<LogLine[]>;
}

async function linesOf(tx: Tx, { turns }: History): Promise<LogLine[]> {
  const rows = await eventsOf(
    tx,
    turns.map(({ id }) => id),
  )
    .select([
      'run_id',
      'type',
      sql<LogLine['data'] | null>`CASE WHEN type NOT IN ('data', 'analysis_completed') THEN data END`.as(
        'data',
      ),
    ])
    .execute();
  let timestamp = 0;
  return rows.map(({ run_id, type, data }) => {
    const turn = turns.find(({ id }) => id === run_id);
    const ownTime = /^run_(completed|failed|cancelled)/.test(type) ? turn?.completed_at : turn?.created_at;
    timestamp = Math.max(timestamp, Number(data?.timestamp ?? ownTime));
    const component = COMPONENTS.find(([pattern]) => pattern.test(type))?.[1] ?? '';
    return { timestamp, level: LEVELS[type] ?? 'info', component, message: type, data: data ?? undefined };
  });
}

export function createLogs({ config, db }: { config: Config; db: Database }): Logs {
  function ifServed<T>(actor: Actor, read: (tx: Tx) => Promise<T>): Promise<T> {
    if (config.agent.servesLogs) return db.scoped(actor, read);
    throw new CodedError('FEATURE_DISABLED', 'Logs are turned off by FEATURE_AGENT_LOGS_API.');
  }

  return {
    async list(actor) {
      const sessions = await ifServed(actor, (tx) =>
        tx
          .selectFrom('agent_sessions')
          .select('id')
          .where('user_id', '=', actor.userId)
          .where('id', 'in', tx.selectFrom('agent_turns').select('session_id'))
          .orderBy('created_at', 'desc')
          .limit(LISTED_SESSIONS)
          .execute(),
      );
      const summaries: LogSummary[] = [];
      for (const { id } of sessions) {
        await db.scoped(actor, async (tx) => {
          const history = await findHistory(tx, actor, id);
          const { session, latest } = history;
          const lines = await linesOf(tx, history);
          const count = (wanted: string): number => lines.filter(({ level }) => level === wanted).length;
          summaries.push({
            sessionId: id,
            traceId: session.trace_id ?? undefined,
            query: latest.query,
            startTime: session.created_at.getTime(),
            endTime: latest.completed_at?.getTime(),
            logCount: lines.length,
            errorCount: count('error'),
            warnCount: count('warn'),
            components: distinct(lines.map(({ component }) => component)),
          });
        });
      }
      return summaries;
    },

    async read(actor, sessionId, { level, component, search = '', limit }) {
      const lines = await ifServed(actor, async (tx) => linesOf(tx, await findHistory(tx, actor, sessionId)));
      const fits = (line: LogLine): boolean =>
        (level ?? line.level) === line.level &&
        (component ?? line.component) === line.component &&
        JSON.stringify([line.message, line.data]).toLowerCase().includes(search.toLowerCase());
      return lines.filter(fits).slice(-limit);
    },
  };
}
