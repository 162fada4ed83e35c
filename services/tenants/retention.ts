import { sql, type RawBuilder } from 'kysely';
import type { RetentionPolicy } from '../../schemas/generated/tenants.js';
import { onBehalfOf, recordAudit } from '../access/index.js';
import type { Database, Scope } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { IS_HELD } from '../runs/index.js';

const DAY_MS = 86_400_000;
/** Keeps each transaction short. */
const ROWS_AT_ONCE = 500;
/** The most that a trend shows, and more than a baseline rests on. */
const BUILDS_IN_A_HISTORY = 500;

interface Expiring {
  table: keyof Tables;
  period: keyof RetentionPolicy;
  unless?: RawBuilder<unknown>;
  /** When the period starts, if not at the row's creation. */
  since?: RawBuilder<unknown>;
}

/** In an order that foreign keys allow. Alerts, baselines, Skills, knowledge, settings and the audit log do not expire. */
const EXPIRING: Expiring[] = [
  { table: 'reports', period: 'reportRetentionDays' },
  { table: 'comparisons', period: 'reportRetentionDays' },
  { table: 'snapshots', period: 'reportRetentionDays' },
  { table: 'threshold_runs', period: 'reportRetentionDays' },
  { table: 'webhook_deliveries', period: 'reportRetentionDays', unless: sql`status = 'pending'` },
  {
    table: 'runs',
    period: 'reportRetentionDays',
    unless: sql`completed_at IS NULL OR id IN (SELECT run_id FROM comparisons)`,
    // An import grows, and its newest lines must not expire with its first.
    since: sql`CASE kind WHEN 'import' THEN completed_at ELSE created_at END`,
  },
  {
    table: 'agent_sessions',
    period: 'reportRetentionDays',
    unless: sql`EXISTS (SELECT FROM agent_turns WHERE session_id = agent_sessions.id)`,
  },
  {
    table: 'builds',
    period: 'defaultRetentionDays',
    unless: sql`${IS_HELD.builds} OR id IN (SELECT unnest(good_build_ids) FROM alerts WHERE state = 'open') OR id IN (
      SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY branch, devices ORDER BY position DESC, created_at DESC) AS age FROM builds
      ) AS history WHERE age <= ${BUILDS_IN_A_HISTORY})`,
  },
  {
    table: 'traces',
    period: 'traceRetentionDays',
    unless: sql`${IS_HELD.traces}
                OR id IN (SELECT trace_id FROM viewer_leases WHERE state <> 'released' AND expires_at > now())`,
  },
];

/** Deletes what has outlived a workspace's policy. The files and cached results go when nothing refers to them. */
export async function applyRetention(db: Database, scope: Scope, policy: RetentionPolicy): Promise<void> {
  for (const { table, period, unless = sql`false`, since = sql`created_at` } of EXPIRING) {
    const days = policy[period] ?? policy.defaultRetentionDays;
    if (!days) continue;
    const deletion = sql<{ id: string }>`
      DELETE FROM ${sql.table(table)} WHERE id IN (
        SELECT id FROM ${sql.table(table)}
        WHERE ${since} < ${new Date(Date.now() - days * DAY_MS)} AND NOT (${unless}) LIMIT ${ROWS_AT_ONCE}
        FOR UPDATE SKIP LOCKED
      ) RETURNING id`;
    for (let deleted = ROWS_AT_ONCE; deleted === ROWS_AT_ONCE;) {
      deleted = await db.scoped(scope, async (tx) => {
        const ids = (await deletion.execute(tx)).rows.map(({ id }) => id);
        if (ids.length > 0)
          await recordAudit(tx, onBehalfOf(scope, 'system'), {
            category: 'deletion',
            action: 'retention',
            details: { kind: table, days, ids },
          });
        return ids.length;
      });
    }
  }
}
