// A synthetic branch to look around in. It is uploaded and gated as CI would do it.
import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { gunzipSync } from 'node:zlib';
import { can, requirePermission, type Actor } from '../access/index.js';
import type { Database } from '../platform/db/database.js';
import { packagePath } from '../platform/package-info.js';
import { deleteRuns } from '../runs/index.js';
import type { Builds } from './builds/builds.js';
import { lockBranch } from './builds/order.js';
import { SAMPLE_BRANCH } from './builds/overview.js';
import { headings } from './builds/queries.js';
import type { Gates } from './gates.js';

/** scripts/make-sample-history.js writes it. */
const FILE = 'examples/synthetic-history.json.gz';
const MARKS = { branch: SAMPLE_BRANCH, label: 'Synthetic sample' };
const GATES_AT_ONCE = 100;

interface SampleBuild {
  commit: string;
  subject: string;
  isGated: boolean;
  /** In Base64, by their paths. */
  files: Record<string, string>;
}

export interface SampleHistory {
  /** Adds whatever of it is not there yet. */
  load(actor: Actor): Promise<void>;
  /** With its traces, gates and alerts. */
  remove(actor: Actor): Promise<void>;
}

export function createSampleHistory({
  db,
  builds,
  gates,
}: {
  db: Database;
  builds: Builds;
  gates: Gates;
}): SampleHistory {
  const stored = (actor: Actor) =>
    db.scoped(actor, (tx) =>
      headings(tx)
        .where((row) => row.and(MARKS))
        .execute(),
    );

  async function upload(actor: Actor, { commit, subject, files }: SampleBuild): Promise<string> {
    const uploads = Object.entries(files).map(([filename, text]) => ({
      filename,
      content: Readable.from([Buffer.from(text, 'base64')]),
    }));
    const fields = new URLSearchParams({ ...MARKS, commit, subject });
    const request = { files: Readable.from(uploads), fields, idempotencyKey: `${SAMPLE_BRANCH} ${commit}` };
    // Half a history would mislead, so it goes on when its page is left.
    return (await builds.create(actor, request, new AbortController().signal)).id;
  }

  const gatesOn = async (actor: Actor, buildId: string) =>
    (await gates.list(actor, { buildId, limit: GATES_AT_ONCE })).gates;

  return {
    async load(actor) {
      const history = JSON.parse(gunzipSync(await readFile(packagePath(FILE))).toString()) as SampleBuild[];
      const known = await stored(actor);
      for (const sample of history) {
        const buildId =
          known.find(({ commit }) => commit === sample.commit)?.id ?? (await upload(actor, sample));
        if (!sample.isGated || !can(actor, 'agent:run') || (await gatesOn(actor, buildId)).length > 0)
          continue;
        const request = { baseline: { branch: SAMPLE_BRANCH }, candidate: { buildId } };
        await gates.create(actor, request, { isAsync: false, idempotencyKey: buildId });
      }
    },

    async remove(actor) {
      const rows = await stored(actor);
      if (rows.some(({ user_id }) => user_id !== actor.userId)) requirePermission(actor, 'trace:delete_any');
      const ids = new Set(rows.map(({ id }) => id));
      for (const id of ids) {
        // A comparison with a real build is somebody's own work, and stays.
        const own = (await gatesOn(actor, id)).filter(({ request: { baseline, candidate } }) =>
          [baseline, candidate].every(
            ({ branch, buildId = '' }) => branch === SAMPLE_BRANCH || ids.has(buildId),
          ),
        );
        await builds.remove(actor, id);
        if (own.length > 0)
          await db.scoped(actor, (tx) =>
            deleteRuns(
              tx,
              own.map((gate) => gate.id),
            ),
          );
      }
      await db.scoped(actor, async (tx) => {
        await lockBranch(tx, SAMPLE_BRANCH);
        const left = await headings(tx).where('branch', '=', SAMPLE_BRANCH).limit(1).executeTakeFirst();
        if (!left) await tx.deleteFrom('alerts').where('branch', '=', SAMPLE_BRANCH).execute();
      });
    },
  };
}
