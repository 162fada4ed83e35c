import assert from 'node:assert/strict';
import pg from 'pg';
import { launchTrace } from '../test/support/scenes.js';
import { median, report, timed } from './measure.js';
import { withNewServer } from './servers.js';

const REQUESTS = 300;

/** Uploading so many would take hours, so one upload's row is copied. */
async function fill({ client, settings }, count) {
  await client.upload(launchTrace());
  const database = new pg.Client(settings.DATABASE_URL);
  await database.connect();
  const copied = 'tenant_id, workspace_id, user_id, filename, sha256, size_bytes, quality, analysis_version';
  const copies = `INSERT INTO traces (id, created_at, ${copied})
    SELECT gen_random_uuid(), created_at - n * interval '1 second', ${copied}
    FROM traces, generate_series(2, ${count}) AS n`;
  await database.query(`${copies}; ANALYZE traces`).finally(() => database.end());
}

async function page({ url }, cursor) {
  const body = await (await fetch(`${url}/api/traces?limit=100${cursor ? `&cursor=${cursor}` : ''}`)).json();
  assert.equal(body.traces.length, 100);
  return body;
}

async function lastCursor(server) {
  let cursor;
  for (let next; (next = (await page(server, cursor)).nextCursor);) cursor = next;
  return cursor;
}

export async function listing(few) {
  console.log(
    `A page of 100 traces among 100,000 against among 1,000; the median of ${REQUESTS} requests each`,
  );
  if (!process.env.TEST_DATABASE_URL)
    return console.log('  Not measured: it needs PostgreSQL. Run it under scripts/with-postgres.sh.');
  await withNewServer({}, async (many) => {
    await fill(few, 1000);
    await fill(many, 100_000);
    const last = [await lastCursor(few), await lastCursor(many)];
    // Walking its pages has warmed the larger server up.
    for (let request = 0; request < 1000; request++) await page(few);
    for (const [label, cursors] of Object.entries({ 'the first page': [], 'the last page': last })) {
      const times = [[], []];
      for (let request = 0; request < REQUESTS; request++)
        for (const [index, server] of [few, many].entries())
          times[index].push(await timed(() => page(server, cursors[index])));
      report(`${label} among 100,000`, median(times[1]), 'ms');
      report('against among 1,000', median(times[1]) / median(times[0]), 'times', { atMost: 2 });
    }
  });
}
