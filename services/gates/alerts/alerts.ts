import type { Alert, AlertState } from '../../../schemas/generated/gates/alerts.js';
import type { Build } from '../../../schemas/generated/gates/builds.js';
import { recordAudit, type Actor } from '../../access/index.js';
import { asId, type Database, type Tx } from '../../platform/db/database.js';
import { newestFirst, type PageRequest } from '../../platform/db/paging.js';
import { CodedError } from '../../platform/errors.js';
import { cleanText } from '../../platform/text.js';
import { lockBranch, positionsOf } from '../builds/order.js';
import { announce, type Announcer } from './announce.js';
import { alertsOn, toAlert, type AlertRow } from './queries.js';

export interface Alerts {
  list(
    actor: Actor,
    filter: PageRequest & { branch?: string; state?: AlertState },
  ): Promise<{ alerts: Alert[]; nextCursor?: string }>;
  get(actor: Actor, id: string): Promise<Alert>;
  /** With the builds on either side of its worst change, which may have been deleted since. */
  getWithSides(
    actor: Actor,
    id: string,
  ): Promise<{ alert: Alert; goodBuildId?: string; badBuildId?: string }>;
  accept(actor: Actor, id: string, reason: string): Promise<Alert>;
  reopen(actor: Actor, id: string): Promise<Alert>;
  /** Accepting a build accepts the open alerts that it had already met. The caller holds its branch's lock. */
  acceptWith(tx: Tx, actor: Actor, build: Build): Promise<void>;
}

const findAlert = (tx: Tx, id: string): Promise<AlertRow> =>
  tx
    .selectFrom('alerts')
    .selectAll()
    .where('id', '=', asId(id))
    .executeTakeFirstOrThrow(
      () => new CodedError('alert_not_found', 'This workspace has no alert with that id. List the alerts.'),
    );

export function createAlerts(dependencies: Announcer & { db: Database }): Alerts {
  const { db, config } = dependencies;
  const present = (row: AlertRow): Alert => toAlert(row, config.http.publicUrl);

  /** Accepts it with a reason, and reopens it without. */
  async function decide(tx: Tx, actor: Actor, id: string, reason: string | null): Promise<Alert> {
    await lockBranch(tx, (await findAlert(tx, id)).branch);
    const before = await findAlert(tx, id);
    const state = reason === null ? 'open' : 'accepted';
    if (before.state === 'fixed')
      throw new CodedError(
        'alert_already_fixed',
        'The branch has recovered, so this alert needs no decision.',
      );
    if (before.state === state) return present(before);
    const row = await tx
      .updateTable('alerts')
      .set({ state, reason, accepted_by: reason === null ? null : actor.userId })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    const action = reason === null ? 'reopenAlert' : 'acceptAlert';
    await recordAudit(tx, actor, { category: 'configuration', action, details: { id, reason } });
    await announce(dependencies, tx, actor, reason === null ? 'opened' : 'accepted', row);
    return present(row);
  }

  return {
    list: (actor, { branch, state, ...page }) =>
      db.scoped(actor, async (tx) => {
        const query = tx
          .selectFrom('alerts')
          .selectAll()
          .where((row) => row.and({ branch, state }));
        const { rows, nextCursor } = await newestFirst(query, page);
        return { alerts: rows.map(present), nextCursor };
      }),

    get: async (actor, id) => present(await db.scoped(actor, (tx) => findAlert(tx, id))),
    async getWithSides(actor, id) {
      const row = await db.scoped(actor, (tx) => findAlert(tx, id));
      const [lead] = row.losses;
      return { alert: present(row), goodBuildId: lead?.goodBuildIds.at(-1), badBuildId: lead?.badBuildId };
    },
    accept: (actor, id, reason) => db.scoped(actor, (tx) => decide(tx, actor, id, cleanText(reason).trim())),
    reopen: (actor, id) => db.scoped(actor, (tx) => decide(tx, actor, id, null)),

    async acceptWith(tx, actor, { id, branch, commit, device, benchmarks }) {
      const alerts = await alertsOn(tx, branch, ['open']);
      const firstBad = alerts.flatMap(({ losses }) => losses.map((loss) => loss.firstBadCommit));
      const positions = await positionsOf(tx, branch, [commit, ...firstBad]);
      const ran = new Set(benchmarks.map((one) => JSON.stringify([(one.device ?? device)?.name, one.name])));
      for (const alert of alerts) {
        const wasMet = alert.losses.some(
          (loss) =>
            ran.has(JSON.stringify([loss.device, loss.benchmark])) &&
            (positions.get(loss.firstBadCommit) ?? -Infinity) <= (positions.get(commit) ?? 0),
        );
        if (wasMet) await decide(tx, actor, alert.id, `The build ${id} was accepted.`);
      }
    },
  };
}
