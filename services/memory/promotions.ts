import type { MemoryAuditEvent, MemoryEntry, MemoryPromotion } from '../../schemas/generated/memory.js';
import { recordAudit, type Actor } from '../access/index.js';
import type { Tx } from '../platform/db/database.js';
import { newestFirst, type PageRequest } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import { RECALLABLE } from './learning.js';

const ACTION = 'promoteMemory';

export interface PromotionPage {
  audit: MemoryAuditEvent[];
  count: number;
  nextCursor?: string;
}

function objectionTo(entry: MemoryEntry, policy: MemoryPromotion): string | undefined {
  const { fromScope, toScope, trigger, reviewer, evalCaseId } = policy;
  if (!RECALLABLE.includes(entry.status)) return `A ${entry.status} entry cannot be promoted.`;
  if (fromScope !== entry.scope) return `fromScope must be the entry's scope, "${entry.scope}".`;
  if (toScope === 'world' && trigger !== 'reviewer_approval')
    return 'The scope "world" needs the trigger "reviewer_approval".';
  if (trigger === 'reviewer_approval' && !reviewer?.trim()) return 'Name the reviewer who approved.';
  if (trigger === 'skill_eval_pass' && !evalCaseId?.trim()) return 'Give the evalCaseId that passed.';
  return undefined;
}

export async function promote(
  tx: Tx,
  actor: Actor,
  entry: MemoryEntry,
  given: MemoryPromotion,
): Promise<MemoryEntry> {
  const objection = objectionTo(entry, given);
  if (objection) throw new CodedError('invalid_request', objection);
  const { fromScope, toScope, trigger, reviewer, evalCaseId, promotedAt = Date.now() } = given;
  const policy = { fromScope, toScope, trigger, reviewer, evalCaseId, promotedAt };
  const change = { scope: toScope, status: 'confirmed' as const };
  await tx
    .updateTable('memory_entries')
    .set({ ...change, promotion: JSON.stringify(policy) })
    .where('id', '=', entry.entryId)
    .execute();
  await recordAudit(tx, actor, {
    category: 'configuration',
    action: ACTION,
    details: { entryId: entry.entryId, policy },
  });
  return { ...entry, ...change, promotionPolicy: policy };
}

export async function pageOfPromotions(tx: Tx, page: PageRequest): Promise<PromotionPage> {
  const { rows, nextCursor } = await newestFirst(
    tx
      .selectFrom('audit_events')
      .select(['id', 'created_at', 'user_id', 'details'])
      .where('action', '=', ACTION),
    page,
  );
  const audit = rows.map(({ details, user_id, created_at }) => ({
    ...(details as Pick<MemoryAuditEvent, 'entryId' | 'policy'>),
    userId: user_id,
    auditedAt: created_at.getTime(),
  }));
  return { audit, count: audit.length, nextCursor };
}
