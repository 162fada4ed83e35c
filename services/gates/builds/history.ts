// Reads a branch's builds in the order of their commits.
import { sql, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Build } from '../../../schemas/generated/gates/builds.js';
import type { Database, Scope, Tx } from '../../platform/db/database.js';
import type { Tables } from '../../platform/db/tables.js';
import { hasCode } from '../../platform/errors.js';
import type { Weigh } from '../../platform/turns.js';
import type { GateBuild } from '../core/builds/matching.js';
import { modelOf } from '../core/history/matches.js';
import type { BranchReader, PastBuild } from '../core/history/recall.js';
import { findBuild, headings, type Heading } from './queries.js';

const PAGE = 50;
/** So small a build comes with its row, which saves a transaction for each. */
const SMALL_BYTES = 32 << 10;

export interface Part {
  branch: string;
  /** Builds on other versions of these devices are read too, since they show a system update. */
  devices: string[];
  upToPosition?: number;
  storedBy?: Date;
  /** Only these builds. */
  ids?: string[];
}

export function inHistory(
  tx: Tx,
  wanted: Omit<Part, 'devices'> & { devices?: string[] },
): SelectQueryBuilder<Tables, 'builds', Heading> {
  const { branch, devices, upToPosition, storedBy, ids } = wanted;
  const ranOnAModel = sql<SqlBool>`EXISTS (
    SELECT FROM unnest(devices) AS name WHERE split_part(name, ', Android ', 1) = ANY (${devices?.map(modelOf)}))`;
  return headings(tx)
    .where('branch', '=', branch)
    .$if(devices !== undefined, (query) => query.where(ranOnAModel))
    .$if(upToPosition !== undefined, (query) => query.where('position', '<=', upToPosition ?? 0))
    .$if(storedBy !== undefined, (query) => query.where('created_at', '<=', storedBy ?? new Date()))
    .$if(ids !== undefined, (query) => query.where(sql<SqlBool>`id = ANY (${ids})`))
    .orderBy('position', 'desc')
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc');
}

/** Undefined if it has been deleted meanwhile. */
export const buildIfKept = (db: Database, scope: Scope, id: string): Promise<Build | undefined> =>
  db
    .scoped(scope, (tx) => findBuild(tx, id))
    .catch((error: unknown) =>
      hasCode(error, 'build_not_found') ? undefined : Promise.reject(error as Error),
    );

export function branchReader(db: Database, scope: Scope, part: Part, weigh: Weigh): BranchReader {
  let bodies = new Map<string, string | null>();
  const pageAfter = (last: Heading | undefined) =>
    db.scoped(scope, (tx) =>
      inHistory(tx, part)
        .select(sql<string | null>`CASE WHEN size_bytes <= ${SMALL_BYTES} THEN body::text END`.as('body'))
        .$if(last !== undefined, (query) =>
          query.where(
            sql<SqlBool>`(position, created_at, id) < (${last?.position}, ${last?.created_at}, ${last?.id})`,
          ),
        )
        .limit(PAGE)
        .execute(),
    );
  async function* builds(): AsyncGenerator<PastBuild> {
    for (let page = await pageAfter(undefined); ; page = await pageAfter(page.at(-1))) {
      bodies = new Map(page.map(({ id, body }) => [id, body]));
      for (const { id, commit, position, suite, accepted_at, size_bytes } of page)
        yield { id, commit, position, suite, isAccepted: accepted_at !== null, sizeBytes: size_bytes };
      if (page.length < PAGE) return;
    }
  }
  return {
    builds: builds(),
    async load({ id, sizeBytes }) {
      await weigh(sizeBytes);
      const body = bodies.get(id);
      return body ? (JSON.parse(body) as GateBuild) : buildIfKept(db, scope, id);
    },
  };
}
