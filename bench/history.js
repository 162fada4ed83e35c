import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadConfig } from '../dist/services/platform/config.js';
import { openDatabase } from '../dist/services/platform/db/database.js';
import { clientFor } from '../test/support/client.js';
import { HOME_PAGE, visitorOf } from '../test/support/console.js';
import { GATES, uploadBuild } from '../test/support/gates.js';
import { jobOutput } from '../test/support/history.js';
import { randomSource } from '../test/support/simulation.js';
import { emptyStores } from '../test/support/stores.js';
import { inDatabase } from '../test/support/teams.js';
import { median, report, timed } from './measure.js';
import { withServer } from './servers.js';

const ROUNDS = 40;
const UPLOADED = 100;

/** Uploading thousands would take long, so the first hundred are copied to make the branch's earlier commits. */
async function fill(settings, count) {
  const random = randomSource(1);
  await withServer(settings, async ({ url }) => {
    for (let index = 0; index < UPLOADED; index++)
      await uploadBuild(clientFor(url), jobOutput(400, random), {
        branch: 'main',
        commit: `c${index}`,
        ancestors: `c${index - 1}`,
      });
  });
  const db = await openDatabase(loadConfig(settings), console);
  const copied = 'tenant_id, workspace_id, user_id, branch, devices, suite, request_hash, body';
  await inDatabase(
    { services: { db } },
    `INSERT INTO builds (id, commit, position, created_at, ${copied})
     SELECT id || copy, commit || '-' || copy, position - copy * 1000000, created_at - copy * interval '1 day', ${copied}
     FROM builds, generate_series(1, ${count / UPLOADED - 1}) AS copy`,
  );
  await inDatabase({ services: { db } }, 'ANALYZE builds');
  await db.close();
}

async function withBranchOf(count, work) {
  const stores = await emptyStores();
  await fill(stores.settings, count);
  return withServer(stores.settings, work).finally(stores.remove);
}

const withBothBranches = (work) =>
  withBranchOf(100, (few) => withBranchOf(10_000, (many) => work(few, many)));

/** `timesOn` gives the milliseconds of each part, by its name. */
async function compareLengths(timesOn) {
  await withBothBranches(async (few, many) => {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push([await timesOn(few, round), await timesOn(many, round)]);
    for (const part of Object.keys(rounds[0][0])) {
      report(`the ${part} among 10,000`, median(rounds.map(([, long]) => long[part])), 'ms');
      report('against among 100', median(rounds.map(([short, long]) => long[part] / short[part])), 'times', {
        atMost: 2,
      });
    }
  });
}

export async function history() {
  console.log(
    `A pull request's upload and gate against a branch of 10,000 builds and of 100; the median of ${ROUNDS} alternating rounds`,
  );
  const random = randomSource(2);
  async function timesOn({ url, client }, round) {
    let build, gate;
    const fields = { branch: `pull/${round}`, commit: `p${round}`, ancestors: 'c98 c97 c96' };
    const upload = await timed(
      async () => (build = await uploadBuild(clientFor(url), jobOutput(400, random), fields)),
    );
    await sleep(200);
    const request = { baseline: { branch: 'main', at: 'c98' }, candidate: { buildId: build.id } };
    const gating = await timed(async () => ({ gate } = await client.post(GATES, request)));
    assert.equal(gate.base.commit, 'c98');
    return { upload, gate: gating };
  }
  await compareLengths(timesOn);
}

export async function historyPages() {
  console.log(
    `The console's pages on a branch of 10,000 builds and of 100; the median of ${ROUNDS} alternating rounds`,
  );
  await compareLengths(async (server) => {
    const visitor = visitorOf(server);
    let home, trend;
    const homeMs = await timed(async () => (home = await visitor.get(HOME_PAGE)));
    assert.match(home.text, /No step in 30 builds/);
    const link = home.links.find((href) => href.includes('/trend?'));
    const trendMs = await timed(async () => (trend = await visitor.get(link)));
    assert.match(trend.text, / in 100 builds/);
    return { 'home page': homeMs, trend: trendMs };
  });
}
