import { sql, type Expression, type Selectable, type SelectQueryBuilder } from 'kysely';
import type { Build } from '../../../schemas/generated/gates/builds.js';
import { asId, type Database, type Scope, type Tx } from '../../platform/db/database.js';
import type { Tables } from '../../platform/db/tables.js';
import { CodedError } from '../../platform/errors.js';
import type { Turns } from '../../platform/turns.js';

export const HEADING = [
  'id',
  'user_id',
  'commit',
  'branch',
  'label',
  'devices',
  'position',
  'suite',
  'created_at',
  'accepted_at',
  'size_bytes',
] as const;

/** A build's row without its measurements. */
export type Heading = Pick<Selectable<Tables['builds']>, (typeof HEADING)[number]>;

export const headings = (tx: Tx): SelectQueryBuilder<Tables, 'builds', Heading> =>
  tx.selectFrom('builds').select(HEADING);

export const ranOn = (device: string): Expression<boolean> => sql`${device} = ANY (devices)`;

const buildNotFound = (id: string): CodedError =>
  new CodedError('build_not_found', 'This workspace has no build with that id. List the builds.', { id });

export const toBuild = (row: Heading, contents: Selectable<Tables['builds']>['body']): Build => ({
  id: row.id,
  commit: row.commit,
  branch: row.branch,
  label: row.label ?? undefined,
  createdAt: row.created_at.getTime(),
  acceptedAt: row.accepted_at?.getTime(),
  ...contents,
});

/** The builds of these rows, in their order. Those that are not wanted whole are abridged. */
export async function withContents(
  tx: Tx,
  rows: Heading[],
  isWanted: (row: Heading) => boolean = () => true,
): Promise<Build[]> {
  const whole = await tx
    .selectFrom('builds')
    .select(['id', 'body'])
    .where('id', 'in', ['', ...rows.filter(isWanted).map(({ id }) => id)])
    .execute();
  const bodies = new Map(whole.map(({ id, body }) => [id, body]));
  return rows.map((row) => {
    const body = bodies.get(row.id);
    return body ? toBuild(row, body) : { ...toBuild(row, { benchmarks: [], skipped: [] }), isAbridged: true };
  });
}

export const findHeading = (tx: Tx, id: string, { lock = false } = {}): Promise<Heading> =>
  headings(tx)
    .where('id', '=', asId(id))
    .$if(lock, (query) => query.forUpdate())
    .executeTakeFirstOrThrow(() => buildNotFound(id));

export async function findBuild(tx: Tx, id: string): Promise<Build> {
  const query = tx
    .selectFrom('builds')
    .select([...HEADING, 'body'])
    .where('id', '=', asId(id));
  const row = await query.executeTakeFirstOrThrow(() => buildNotFound(id));
  return toBuild(row, row.body);
}

/** The same in transactions of its own, waiting for a turn if the build is large. */
export async function readBuild(
  { db, turns }: { db: Database; turns: Turns },
  scope: Scope,
  id: string,
  signal?: AbortSignal,
): Promise<Build> {
  const { size_bytes } = await db.scoped(scope, (tx) => findHeading(tx, id));
  return turns.ifLarge(scope.tenantId, size_bytes, () => db.scoped(scope, (tx) => findBuild(tx, id)), signal);
}
