import { sql } from 'kysely';
import type { LlmCost, ModelCalls } from '../../schemas/generated/runtime.js';
import { modelCalls, modelTokens } from '../platform/counters.js';
import type { Database, Scope } from '../platform/db/database.js';
import type { ModelUsage } from '../platform/models/model.js';

const MAX_TOKENS_PER_CALL = 1e9;

export interface Usage {
  /** Counts one call to a model. */
  recordUsage(scope: Scope, usage: ModelUsage): Promise<void>;
  usage(scope: Scope): Promise<LlmCost>;
}

/** The counts are the provider's word, and may be anything. */
const asCount = (tokens: number): number =>
  Math.min(Math.max(Math.round(tokens) || 0, 0), MAX_TOKENS_PER_CALL);

const added = (column: string) => sql<number>`model_usage.${sql.id(column)} + excluded.${sql.id(column)}`;

export const createUsage = (db: Database): Usage => ({
  async recordUsage(scope, { model, hasFailed, ...tokens }) {
    const counts = {
      calls: 1,
      failures: Number(hasFailed),
      input_tokens: asCount(tokens.inputTokens),
      cache_read_tokens: asCount(tokens.cacheReadTokens),
      cache_write_tokens: asCount(tokens.cacheWriteTokens),
      output_tokens: asCount(tokens.outputTokens),
    };
    modelCalls.inc({ outcome: hasFailed ? 'failed' : 'answered' });
    modelTokens.inc({ direction: 'input' }, counts.input_tokens);
    modelTokens.inc({ direction: 'output' }, counts.output_tokens);
    const sums = Object.fromEntries(Object.keys(counts).map((column) => [column, added(column)]));
    await db.scoped(scope, (tx) =>
      tx
        .insertInto('model_usage')
        .values({ model, ...counts })
        .onConflict((row) => row.columns(['tenant_id', 'workspace_id', 'model']).doUpdateSet(sums))
        .execute(),
    );
  },

  async usage(scope) {
    const rows = await db.scoped(scope, (tx) =>
      tx
        .selectFrom('model_usage')
        .select([
          'model',
          'calls',
          'failures',
          'input_tokens as inputTokens',
          'cache_read_tokens as cacheReadTokens',
          'cache_write_tokens as cacheWriteTokens',
          'output_tokens as outputTokens',
        ])
        .orderBy('model')
        .execute(),
    );
    const total = (key: keyof ModelCalls): number => rows.reduce((sum, row) => sum + row[key], 0);
    return {
      totalCalls: total('calls'),
      totalTokens: total('inputTokens') + total('outputTokens'),
      totalFailures: total('failures'),
      byModel: Object.fromEntries(rows.map(({ model, ...counts }) => [model, counts])),
    };
  },
});
