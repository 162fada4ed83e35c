// A proposal's row, and what it means.
import type { Selectable } from 'kysely';
import type { Proposal } from '../../schemas/generated/evolution.js';
import { asId, lockInWorkspace, type Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';

export type ProposalRow = Selectable<Tables['evolution_proposals']>;

export const REVISION_AT = { draft: 1, gated: 2, accepted: 3, rejected: 3, applied: 4, reverted: 5 };

export const sealed = <T extends object>(content: T): T & { contentHash: string } => ({
  ...content,
  contentHash: fingerprint(content),
});

/** A workspace's changes of state happen one at a time, on whichever server. */
export const lockWorkspace = (tx: Tx): Promise<void> => lockInWorkspace(tx, 'evolution');

export const allProposals = (tx: Tx): Promise<ProposalRow[]> =>
  tx.selectFrom('evolution_proposals').selectAll().orderBy('created_at').orderBy('id').execute();

export async function findProposal(tx: Tx, id: string): Promise<ProposalRow> {
  const row = await tx
    .selectFrom('evolution_proposals')
    .selectAll()
    .where('id', '=', asId(id))
    .executeTakeFirst();
  if (row) return row;
  throw new CodedError('curation_proposal_not_found', 'This workspace has no proposal with that id.');
}

export const updateProposal = (
  tx: Tx,
  id: string,
  values: Partial<Pick<ProposalRow, 'status'>> & {
    gate_session?: string;
    gate_result?: string | null;
    revisions?: string;
  },
): Promise<ProposalRow> =>
  tx
    .updateTable('evolution_proposals')
    .set(values)
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();

export function toProposal({ id, status, draft, gate_result, revisions, ...row }: ProposalRow): Proposal {
  const { kind } = draft.change;
  return {
    schemaVersion: 1,
    proposalId: id,
    revision: REVISION_AT[status],
    idempotencyKey: row.idempotency_key,
    status,
    kind,
    ...(kind === 'skill_note' ? { tier: 'T1', riskLevel: 'low' } : { tier: 'T0', riskLevel: 'medium' }),
    ...draft,
    scope: { tenantId: row.tenant_id, workspaceId: row.workspace_id },
    createdAt: row.created_at.toISOString(),
    pairedGateVerdict: gate_result?.pairedGateVerdict ?? 'not_run',
    gateResult: gate_result?.overallVerdict === 'passed' ? gate_result : undefined,
    activeActionId: revisions.at(-1)?.actionId,
  };
}
