// The task that follows each upload: it looks at the build's benchmarks on its branch, and opens and closes alerts.
import { randomUUID } from 'node:crypto';
import { sql, type SqlBool } from 'kysely';
import { onBehalfOf, type Actor } from '../../access/index.js';
import { distinct } from '../../platform/collections.js';
import type { Database, Tx } from '../../platform/db/database.js';
import type { Task, Tasks } from '../../platform/tasks.js';
import { mapInSlices, type Turns, type Weigh } from '../../platform/turns.js';
import type { Skills } from '../../skills/index.js';
import { branchReader, buildIfKept } from '../builds/history.js';
import { lockBranch, positionsOf } from '../builds/order.js';
import { headings, type Heading } from '../builds/queries.js';
import { causesOfLoss, watchBranch } from '../core/history/watch.js';
import { knownLosses, updateAlerts, type PlaceOf, type Tracked } from '../core/history/alerts.js';
import type { Loss, Watched } from '../core/history/losses.js';
import { recall, WINDOW } from '../core/history/recall.js';
import { announce, type Announcer } from './announce.js';
import { alertsOn, type Findings } from './queries.js';

/** When uploads outrun the watcher, it looks once for so many of them. Each look reaches much further back. */
const BUILDS_AT_ONCE = 10;
const BUILDS_THAT_TELL_A_TOPIC = 10;

interface Dependencies extends Announcer {
  db: Database;
  queue: Tasks;
  skills: Skills;
  longTurns: Turns;
}

/** This build and the next of its suite, unless an earlier task has seen to it. */
async function buildsDue(tx: Tx, id: string): Promise<Heading[]> {
  const first = await headings(tx).where('id', '=', id).where('awaits_alerts', '=', true).executeTakeFirst();
  if (!first) return [];
  return headings(tx)
    .where((row) => row.and({ branch: first.branch, suite: first.suite, awaits_alerts: true }))
    .where(sql<SqlBool>`(created_at, id) >= (${first.created_at}, ${id})`)
    .orderBy('created_at')
    .orderBy('id')
    .limit(BUILDS_AT_ONCE)
    .execute();
}

/** A pull request's branch hears from its own gates, and would only repeat the alerts of the branch that it follows. */
async function isTopic(tx: Tx, branch: string): Promise<boolean> {
  const latest = await tx
    .selectFrom('builds')
    .select('gated_against')
    .where('branch', '=', branch)
    .orderBy('created_at', 'desc')
    .limit(BUILDS_THAT_TELL_A_TOPIC)
    .execute();
  return (
    latest.filter(({ gated_against }) => (gated_against ?? branch) !== branch).length > latest.length / 2
  );
}

/** All that a look at the branch depends on, beside its builds. */
async function decisionsOn(tx: Tx, branch: string) {
  const alerts = await alertsOn(tx, branch, ['open', 'accepted', 'fixed']);
  const accepted = await tx
    .selectFrom('builds')
    .select((row) => row.fn.max('accepted_at').as('latest'))
    .where('branch', '=', branch)
    .where('accepted_at', 'is not', null)
    .executeTakeFirst();
  return { alerts, version: JSON.stringify([alerts, accepted]) };
}

const rangeOf = (loss: Loss | undefined): string =>
  JSON.stringify([
    loss?.device,
    loss?.benchmark,
    loss?.metricKey,
    loss?.lastGoodCommit,
    loss?.firstBadCommit,
  ]);

const commitsOf = (loss: Loss): string[] =>
  distinct([loss.lastGoodCommit, loss.firstBadCommit, loss.worstCommit, loss.fixedCommit]);

const placed = (alert: Tracked, placeOf: PlaceOf): Tracked => ({
  ...alert,
  losses: alert.losses.map((loss) => ({
    ...loss,
    positions: commitsOf(loss).map((commit) => [commit, placeOf(commit)]),
  })),
});

export async function watchBranches(dependencies: Dependencies): Promise<void> {
  const { db, queue, skills, longTurns } = dependencies;

  async function findingsOf(actor: Actor, loss: Loss, signal: AbortSignal): Promise<Findings> {
    const good = await buildIfKept(db, actor, loss.goodBuildIds.at(-1) ?? '');
    const bad = await buildIfKept(db, actor, loss.badBuildId);
    const causes = good && bad ? await causesOfLoss(loss, good, bad, skills.analyser(actor, signal)) : [];
    return { causes, author: bad?.author, subject: bad?.subject };
  }

  async function save(
    tx: Tx,
    actor: Actor,
    branch: string,
    before: (Tracked & { id: string }) | undefined,
    now: Tracked,
    findings?: Findings,
  ) {
    const changes = {
      state: now.state,
      fixed_commit: now.fixedCommit ?? null,
      losses: JSON.stringify(now.losses),
      good_build_ids: distinct(now.losses.flatMap(({ goodBuildIds }) => goodBuildIds)),
    };
    const found = findings && JSON.stringify(findings);
    const write = before
      ? tx
          .updateTable('alerts')
          .set({ ...changes, findings: found })
          .where('id', '=', before.id)
          .returningAll()
      : tx
          .insertInto('alerts')
          .values({ ...changes, id: `alert-${randomUUID()}`, branch, findings: found ?? '' })
          .returningAll();
    const row = await write.executeTakeFirstOrThrow();
    if (!before || (now.state === 'open' && before.state !== 'open'))
      await announce(dependencies, tx, actor, 'opened', row);
    if (now.state === 'fixed' && before?.state !== 'fixed')
      await announce(dependencies, tx, actor, 'fixed', row);
  }

  async function seriesUpTo(
    actor: Actor,
    last: Heading,
    alerts: Tracked[],
    weigh: Weigh,
  ): Promise<Watched[]> {
    const { id, branch, devices, created_at, size_bytes } = last;
    await weigh(size_bytes);
    const build = await buildIfKept(db, actor, id);
    if (!build) return [];
    const reader = branchReader(db, actor, { branch, devices, storedBy: created_at }, weigh);
    const builds = await recall(reader, build, { commits: WINDOW.commitsOfAnAlert });
    return watchBranch({ branch, builds, losses: knownLosses(alerts) }, build);
  }

  /** False if somebody accepted or reopened something meanwhile. */
  async function look(actor: Actor, last: Heading, signal: AbortSignal, weigh: Weigh): Promise<boolean> {
    const { branch } = last;
    const { alerts, version } = await db.scoped(actor, (tx) => decisionsOn(tx, branch));
    const watched = await seriesUpTo(actor, last, alerts, weigh);
    const known = alerts.flatMap(({ losses }) => losses);
    const commits = distinct([...known.flatMap(commitsOf), ...watched.flatMap((series) => series.commits)]);
    const positions = new Map([
      ...known.flatMap((loss) => loss.positions ?? []),
      ...(await db.scoped(actor, (tx) => positionsOf(tx, branch, commits))),
    ]);
    const placeOf: PlaceOf = (commit) => positions.get(commit) ?? Number.MIN_SAFE_INTEGER;
    const changed = updateAlerts(alerts, watched, placeOf)
      .map((now, index) => ({ now: placed(now, placeOf), before: alerts[index] }))
      .filter(
        ({ now, before }) =>
          JSON.stringify([now.state, now.losses]) !== JSON.stringify([before?.state, before?.losses]),
      );
    if (changed.length === 0) return true;

    const findings = await mapInSlices(
      changed,
      ({
        now: {
          losses: [lead],
        },
        before,
      }) =>
        lead && rangeOf(lead) !== rangeOf(before?.losses[0]) ? findingsOf(actor, lead, signal) : undefined,
    );
    return db.scoped(actor, async (tx) => {
      await lockBranch(tx, branch);
      if ((await decisionsOn(tx, branch)).version !== version) return false;
      for (const [index, { before, now }] of changed.entries())
        await save(tx, actor, branch, before, now, findings[index]);
      return true;
    });
  }

  await queue.handle('alerts', async (task: Task, signal) => {
    const due = await db.scoped(task, (tx) => buildsDue(tx, task.id));
    const last = due.at(-1);
    if (!last) return;
    const actor = onBehalfOf(task, last.user_id);
    if (!(await db.scoped(task, (tx) => isTopic(tx, last.branch))))
      await longTurns.onceLarge(task.tenantId, signal, async (weigh) => {
        while (!(await look(actor, last, signal, weigh))) signal.throwIfAborted();
      });
    const ids = due.map(({ id }) => id);
    await db.scoped(task, (tx) =>
      tx.updateTable('builds').set({ awaits_alerts: false }).where('id', 'in', ids).execute(),
    );
  });
}
