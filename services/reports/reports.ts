import { randomUUID } from 'node:crypto';
import type { Actor } from '../access/index.js';
import { asId, type Database, type Scope, type Tx } from '../platform/db/database.js';
import { ERROR_STATUS } from '../platform/error-codes.js';
import { CodedError } from '../platform/errors.js';

export type ReportKind = 'analysis' | 'answer' | 'batch' | 'comparison';

/** A family whose objects have pages. Both methods throw a 404 for one that the actor cannot read. */
export interface ReportSource {
  get(actor: Actor, id: string): Promise<unknown>;
  page(actor: Actor, id: string): Promise<string>;
}

/**
 * A report is a name for the page of a snapshot, answer, batch or comparison. The page is rendered when it is
 * read, so it is never stale, and is visible exactly when its source is.
 */
export interface Reports {
  page(actor: Actor, id: string): Promise<string>;
  remove(actor: Actor, id: string): Promise<void>;
}

export const reportUrl = ({ workspaceId }: Scope, id: string): string =>
  `/api/workspaces/${workspaceId}/reports/${id}`;

export async function publishReport(
  tx: Tx,
  actor: Actor,
  kind: ReportKind,
  sourceId: string,
): Promise<string> {
  const id = `report-${randomUUID()}`;
  await tx.insertInto('reports').values({ id, user_id: actor.userId, kind, source_id: sourceId }).execute();
  return id;
}

/** The id of a source's report, unless that was deleted. */
export const reportIdOf = async (tx: Tx, sourceId: string): Promise<string | undefined> =>
  (await tx.selectFrom('reports').select('id').where('source_id', '=', sourceId).executeTakeFirst())?.id;

interface Dependencies {
  db: Database;
  sources: Record<ReportKind, ReportSource>;
}

export function createReports({ db, sources }: Dependencies): Reports {
  async function fromSource<T>(
    actor: Actor,
    id: string,
    read: (source: ReportSource, sourceId: string) => Promise<T>,
  ): Promise<T> {
    const notFound = new CodedError(
      'report_not_found',
      'This workspace has no report with that id. It may have been deleted.',
    );
    const report = await db.scoped(actor, (tx) =>
      tx.selectFrom('reports').select(['kind', 'source_id']).where('id', '=', asId(id)).executeTakeFirst(),
    );
    if (!report) throw notFound;
    return read(sources[report.kind as ReportKind], report.source_id).catch((error: unknown) => {
      throw error instanceof CodedError && ERROR_STATUS[error.code] === 404 ? notFound : error;
    });
  }

  return {
    page: (actor, id) => fromSource(actor, id, (source, sourceId) => source.page(actor, sourceId)),
    async remove(actor, id) {
      await fromSource(actor, id, (source, sourceId) => source.get(actor, sourceId));
      await db.scoped(actor, (tx) => tx.deleteFrom('reports').where('id', '=', id).execute());
    },
  };
}
