import type { CaseEdge, RelatedCase } from '../../schemas/generated/cases.js';
import type { Actor } from '../access/index.js';
import type { Database } from '../platform/db/database.js';
import { bodiesOf, type JsonPieces } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import { admitBytes } from '../quotas/index.js';
import { findCase, refuseSurplus } from './queries.js';

const ENDS = { both: ['from_id', 'to_id'], out: ['from_id'], in: ['to_id'] } as const;

export interface CaseEdges {
  save(actor: Actor, edge: CaseEdge): Promise<CaseEdge>;
  list(actor: Actor): Promise<JsonPieces>;
  related(actor: Actor, caseId: string, direction?: keyof typeof ENDS): Promise<RelatedCase[]>;
  remove(actor: Actor, edgeId: string): Promise<void>;
}

const notFound = (): CodedError =>
  new CodedError('case_edge_not_found', 'This workspace has no such edge. List /api/cases/edges.');

export const createEdges = (db: Database): CaseEdges => ({
  save: (actor, { edgeId, fromCaseId, toCaseId, relation, weight, note }) =>
    db.scoped(actor, async (tx) => {
      if (fromCaseId === toCaseId)
        throw new CodedError('invalid_request', 'An edge joins two different cases.');
      for (const id of [fromCaseId, toCaseId]) await findCase(tx, id, 'forKeyShare');
      const edge = { edgeId, fromCaseId, toCaseId, relation, weight, note };
      const row = { id: edgeId, from_id: fromCaseId, to_id: toCaseId, body: JSON.stringify(edge) };
      await tx
        .insertInto('case_edges')
        .values(row)
        .onConflict((conflict) => conflict.columns(['tenant_id', 'workspace_id', 'id']).doUpdateSet(row))
        .execute();
      await refuseSurplus(tx, 'case_edges');
      await admitBytes(tx, actor, Buffer.byteLength(row.body));
      return edge;
    }),

  async list(actor) {
    const rows = await db.scoped(actor, (tx) =>
      tx.selectFrom('case_edges').select(['id', 'size_bytes']).orderBy('id').execute(),
    );
    return bodiesOf(db, actor, 'case_edges', rows);
  },

  related: (actor, caseId, direction = 'both') =>
    db.scoped(actor, async (tx) => {
      await findCase(tx, caseId);
      const rows = await tx
        .selectFrom('case_edges')
        .select('body')
        .where((row) => row.or(ENDS[direction].map((end) => row(end, '=', caseId))))
        .orderBy('id')
        .execute();
      return rows
        .map(({ body: edge }) => ({
          caseId: edge.fromCaseId === caseId ? edge.toCaseId : edge.fromCaseId,
          edge,
        }))
        .sort((a, b) => (b.edge.weight ?? 0) - (a.edge.weight ?? 0));
    }),

  async remove(actor, edgeId) {
    await db.scoped(actor, (tx) =>
      tx.deleteFrom('case_edges').where('id', '=', edgeId).returning('id').executeTakeFirstOrThrow(notFound),
    );
  },
});
