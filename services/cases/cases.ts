import { sql } from 'kysely';
import type { CurationStatus } from '../../schemas/generated/baselines.js';
import type { CaseLevel, LibraryCase } from '../../schemas/generated/cases.js';
import type { Actor } from '../access/index.js';
import type { Database } from '../platform/db/database.js';
import { bodiesOf, type JsonPieces } from '../platform/db/paging.js';
import type { CaseProfile } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { admitBytes } from '../quotas/index.js';
import { createEdges, type CaseEdges } from './edges.js';
import { caseNotFound, findCase, refuseSurplus, storeCase } from './queries.js';

const MAX_JSON_LENGTH = 50_000;
/** No path could name a case with one of these ids. */
const UNREACHABLE_IDS = ['edges', '.', '..'];

/** Past investigations that a team keeps, by ids of its own choice. */
export interface Cases {
  save(actor: Actor, record: LibraryCase): Promise<LibraryCase>;
  list(
    actor: Actor,
    filter: { status?: CurationStatus; tag?: string; level?: CaseLevel },
  ): Promise<JsonPieces>;
  get(actor: Actor, id: string): Promise<LibraryCase>;
  publish(actor: Actor, id: string, reviewer: string): Promise<LibraryCase>;
  archive(actor: Actor, id: string, reason: string): Promise<LibraryCase>;
  remove(actor: Actor, id: string): Promise<void>;
  /** Of the cases that are published and not archived. */
  profiles(actor: Actor): Promise<CaseProfile[]>;
  edges: CaseEdges;
}

function refuseIf(isWrong: boolean, message: string): void {
  if (isWrong) throw new CodedError('invalid_request', message);
}

export function createCases({ db }: { db: Database }): Cases {
  const change = (
    actor: Actor,
    id: string,
    changesTo: (record: LibraryCase) => Partial<LibraryCase>,
  ): Promise<LibraryCase> =>
    db.scoped(actor, async (tx) => {
      const record = await findCase(tx, id, 'forUpdate');
      return storeCase(tx, { ...record, ...changesTo(record) });
    });

  return {
    edges: createEdges(db),
    get: (actor, id) => db.scoped(actor, (tx) => findCase(tx, id)),

    async save(actor, given) {
      refuseIf(
        given.status === 'published',
        'Save the case with another status, then POST /api/cases/{caseId}/publish with its reviewer.',
      );
      refuseIf(
        UNREACHABLE_IDS.includes(given.caseId),
        `"${given.caseId}" is reserved. Choose another caseId.`,
      );
      refuseIf(
        JSON.stringify(given).length > MAX_JSON_LENGTH,
        `A case may take ${MAX_JSON_LENGTH} characters of JSON at most.`,
      );
      const defaults = { schemaVersion: 1, source: 'api', createdAt: Date.now(), tags: [], findings: [] };
      return db.scoped(actor, async (tx) => {
        const record = await storeCase(tx, { ...defaults, redactionState: 'raw', ...given });
        await refuseSurplus(tx, 'cases');
        await admitBytes(tx, actor, Buffer.byteLength(JSON.stringify(record)));
        return record;
      });
    },

    async list(actor, { status, level, tag }) {
      const rows = await db.scoped(actor, (tx) =>
        tx
          .selectFrom('cases')
          .select(['id', 'size_bytes'])
          .where((row) => row.and({ status, level }))
          .$if(tag !== undefined, (query) => query.where(sql<boolean>`${tag} = ANY(tags)`))
          .orderBy('id')
          .execute(),
      );
      return bodiesOf(db, actor, 'cases', rows);
    },

    publish: (actor, id, reviewer) =>
      change(actor, id, ({ redactionState }) => {
        refuseIf(!reviewer.trim(), 'Name the reviewer.');
        refuseIf(redactionState !== 'redacted', 'Publishing a case needs the redactionState "redacted".');
        return {
          status: 'published',
          curatedBy: reviewer.trim(),
          curatedAt: Date.now(),
          archivedAt: undefined,
          archiveReason: undefined,
        };
      }),

    archive: (actor, id, reason) =>
      change(actor, id, () => {
        refuseIf(!reason.trim(), 'Give the reason for archiving the case.');
        return { archivedAt: Date.now(), archiveReason: reason.trim() };
      }),

    async remove(actor, id) {
      await db.scoped(actor, (tx) =>
        tx
          .deleteFrom('cases')
          .where('id', '=', id)
          .returning('id')
          .executeTakeFirstOrThrow(() => caseNotFound(id)),
      );
    },

    async profiles(actor) {
      const rows = await db.scoped(actor, (tx) =>
        tx.selectFrom('cases').select('profile').orderBy('id').execute(),
      );
      return rows.flatMap(({ profile }) => profile ?? []);
    },
  };
}
