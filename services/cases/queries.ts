import type { LibraryCase } from '../../schemas/generated/cases.js';
import type { Tx } from '../platform/db/database.js';
import type { CaseProfile } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';

/** The lists have no pages, so what they can hold is bounded. */
const MAX_ROWS = { cases: 2000, case_edges: 10_000 };

export const caseNotFound = (id: string): CodedError =>
  new CodedError('case_not_found', `This workspace has no case "${id}". List /api/cases.`);

/** A lock holds the case until the transaction ends: against any change, or only against deletion. */
export async function findCase(tx: Tx, id: string, lock?: 'forUpdate' | 'forKeyShare'): Promise<LibraryCase> {
  const query = tx.selectFrom('cases').select('body').where('id', '=', id);
  return (await (lock ? query[lock]() : query).executeTakeFirstOrThrow(() => caseNotFound(id))).body;
}

export async function refuseSurplus(tx: Tx, table: keyof typeof MAX_ROWS): Promise<void> {
  if (!(await tx.selectFrom(table).select('id').offset(MAX_ROWS[table]).limit(1).executeTakeFirst())) return;
  throw new CodedError(
    'invalid_request',
    `A workspace may have ${MAX_ROWS[table]} ${table.replace('_', ' ')}. Delete some.`,
  );
}

export async function storeCase(tx: Tx, record: LibraryCase): Promise<LibraryCase> {
  const { caseId, status, key, tags = [], findings = [], educationalLevel, archivedAt } = record;
  const profile: CaseProfile = { caseId, key, tags, findingIds: findings.map(({ id }) => id) };
  const row = {
    id: caseId,
    status,
    tags,
    level: educationalLevel ?? null,
    profile: status === 'published' && archivedAt === undefined ? JSON.stringify(profile) : null,
    body: JSON.stringify(record),
  };
  await tx
    .insertInto('cases')
    .values(row)
    .onConflict((conflict) => conflict.columns(['tenant_id', 'workspace_id', 'id']).doUpdateSet(row))
    .execute();
  return record;
}
