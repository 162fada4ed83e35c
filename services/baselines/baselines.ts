import type { Baseline, CurationStatus } from '../../schemas/generated/baselines.js';
import type { Actor } from '../access/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import { bodiesOf, type JsonPieces } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import { admitBytes } from '../quotas/index.js';

const MIN_SAMPLES_TO_PUBLISH = 3;
const ANONYMOUS = /^(anon|redacted|placeholder)-/;
const MAX_JSON_LENGTH = 250_000;
const MAX_BASELINES = 2000;

/** Summaries that a client computed and stores here, by ids of its own choice. */
export interface Baselines {
  save(actor: Actor, baseline: Baseline): Promise<Baseline>;
  list(actor: Actor, filter: { status?: CurationStatus; keyPrefix?: string }): Promise<JsonPieces>;
  get(actor: Actor, id: string): Promise<Baseline>;
  remove(actor: Actor, id: string): Promise<void>;
}

export const findBaseline = async (tx: Tx, id: string): Promise<Baseline | undefined> =>
  (await tx.selectFrom('baselines').select('body').where('id', '=', id).executeTakeFirst())?.body;

export const baselineNotFound = (id: string): CodedError =>
  new CodedError('baseline_not_found', `This workspace has no baseline "${id}". List the baselines.`);

/** The JSON to store, if it is of a reasonable size. */
export function bounded(record: object): string {
  const json = JSON.stringify(record);
  if (json.length > MAX_JSON_LENGTH)
    throw new CodedError(
      'invalid_request',
      `The record may take ${MAX_JSON_LENGTH} characters of JSON at most.`,
    );
  return json;
}

function checkPublishable({ sampleCount = 0, redactionState, key }: Baseline): void {
  if (sampleCount < MIN_SAMPLES_TO_PUBLISH)
    throw new CodedError(
      'invalid_request',
      `Publishing a baseline needs a sampleCount of ${MIN_SAMPLES_TO_PUBLISH} or more.`,
    );
  if (redactionState !== 'redacted' && !(ANONYMOUS.test(key.appId) && ANONYMOUS.test(key.deviceId))) {
    throw new CodedError(
      'invalid_request',
      'Publishing a baseline needs the redactionState "redacted", or an appId and a deviceId that begin anon-, redacted- or placeholder-.',
    );
  }
}

export function createBaselines({ db }: { db: Database }): Baselines {
  return {
    async save(actor, given) {
      if (given.status === 'published') checkPublishable(given);
      const baseline: Baseline = {
        schemaVersion: 1,
        source: 'api',
        createdAt: Date.now(),
        metrics: [],
        ...given,
      };
      const { appId, deviceId, buildId, cuj } = baseline.key;
      const row = {
        id: baseline.baselineId,
        status: baseline.status,
        key: [appId, deviceId, buildId, cuj].join('/'),
        body: bounded(baseline),
      };
      await db.scoped(actor, async (tx) => {
        await tx
          .insertInto('baselines')
          .values(row)
          .onConflict((conflict) => conflict.columns(['tenant_id', 'workspace_id', 'id']).doUpdateSet(row))
          .execute();
        await admitBytes(tx, actor, Buffer.byteLength(row.body));
        // The list has no pages, so what it can hold is bounded here.
        if (await tx.selectFrom('baselines').select('id').offset(MAX_BASELINES).executeTakeFirst()) {
          throw new CodedError(
            'invalid_request',
            `A workspace may have ${MAX_BASELINES} baselines. Delete some.`,
          );
        }
      });
      return baseline;
    },

    async list(actor, { status, keyPrefix = '' }) {
      const rows = await db.scoped(actor, (tx) =>
        tx
          .selectFrom('baselines')
          .select(['id', 'size_bytes'])
          .where((row) => row.and({ status }))
          .where((row) => row.or([row('key', '^@', keyPrefix), row('id', '^@', keyPrefix)]))
          .orderBy('id')
          .execute(),
      );
      return bodiesOf(db, actor, 'baselines', rows);
    },

    async get(actor, id) {
      const baseline = await db.scoped(actor, (tx) => findBaseline(tx, id));
      if (!baseline) throw baselineNotFound(id);
      return baseline;
    },

    async remove(actor, id) {
      const row = await db.scoped(actor, (tx) =>
        tx.deleteFrom('baselines').where('id', '=', id).returning('id').executeTakeFirst(),
      );
      if (!row) throw baselineNotFound(id);
    },
  };
}
