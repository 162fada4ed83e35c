import { sql, type Expression, type Selectable } from 'kysely';
import type { Build } from '../../schemas/generated/builds.js';
import { asId, type Tx } from '../platform/db/index.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';

const BASELINE_BUILDS = 20;

export type BuildRow = Selectable<Tables['builds']>;

export const toBuild = ({ id, commit, branch, created_at, accepted_at, body }: BuildRow): Build => ({
  ...{ id, commit, branch, createdAt: created_at.getTime(), acceptedAt: accepted_at?.getTime() },
  ...body,
});

/** Postgres holds no NUL in text. */
export const storedDeviceName = (name: string): string => name.replaceAll('\0', '');

export const ranOn = (device: string): Expression<boolean> =>
  sql`${storedDeviceName(device)} = ANY (devices)`;

export async function findBuildRow(tx: Tx, id: string): Promise<BuildRow> {
  const row = await tx.selectFrom('builds').selectAll().where('id', '=', asId(id)).executeTakeFirst();
  if (row) return row;
  throw new CodedError('build_not_found', 'This workspace has no build with that id. List the builds.', {
    id,
  });
}

export const findBuild = async (tx: Tx, id: string): Promise<Build> => toBuild(await findBuildRow(tx, id));

/**
 * The ids of a branch's latest builds on a device, newest first, in eras that each begin with an accepted build.
 * A candidate on that same branch is compared with the builds before it.
 */
export async function branchEras(
  tx: Tx,
  branch: string,
  device: string,
  candidate?: Build,
): Promise<string[][]> {
  const rows = await tx
    .selectFrom('builds')
    .select(['id', 'accepted_at'])
    .where('branch', '=', branch)
    .where(ranOn(device))
    .$if(candidate?.branch === branch, (query) =>
      query.where('created_at', '<', new Date(candidate?.createdAt ?? 0)),
    )
    .orderBy('created_at', 'desc')
    .limit(BASELINE_BUILDS)
    .execute();
  const eras: string[][] = [[]];
  for (const { id, accepted_at } of rows) {
    eras.at(-1)?.push(id);
    if (accepted_at) eras.push([]);
  }
  return eras.filter(({ length }) => length > 0);
}
