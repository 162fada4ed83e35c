// Steps along a branch from one of its builds.
import { sql, type SqlBool } from 'kysely';
import type { Tx } from '../../platform/db/database.js';
import { headings, type Heading } from './queries.js';

/** A build of the same job is looked for among so many. */
const NEAREST = 200;

export type Neighbours = Partial<Record<'earlier' | 'later', Pick<Heading, 'id' | 'commit'>>>;

/** On each side, the nearest commit's build of the same benchmarks, or else of any on one of its devices. */
export async function neighboursOf(
  tx: Tx,
  { branch, position, devices, suite }: Heading,
): Promise<Neighbours> {
  async function nearest(side: '<' | '>'): Promise<Heading | undefined> {
    const order = side === '<' ? 'desc' : 'asc';
    const rows = await headings(tx)
      .where('branch', '=', branch)
      .where('position', side, position)
      .where(sql<SqlBool>`devices && ${devices}::text[]`)
      .orderBy('position', order)
      .orderBy('created_at', order)
      .limit(NEAREST)
      .execute();
    return rows.find((row) => row.suite === suite) ?? rows[0];
  }
  return { earlier: await nearest('<'), later: await nearest('>') };
}
