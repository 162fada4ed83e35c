// The embedded database by itself, in states that no request brings about quickly.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { sql } from 'kysely';
import { openDatabase } from '../../dist/services/platform/db/database.js';
import { createLogger } from '../../dist/services/platform/logger.js';
import { startQueue } from '../../dist/services/platform/queue.js';
import { run, startPostgres, until } from '../cluster/stores.js';
import { CLI } from '../support/command.js';
import { fullyDrawnAfter } from '../support/runs.js';
import t from '../support/tap.js';
import { KEYS, operatorOf, succeed, withNewKey } from '../support/teams.js';
import { mibIn, mountDisk, settingsFor } from './disk.js';

const log = createLogger('silent');
/** Rows of 1 KiB that do not compress. */
const noise = (count) =>
  `SELECT n, string_agg(md5(n || '-' || part), '') FROM generate_series(1, ${count}) n, generate_series(1, 32) part GROUP BY n`;

async function open(t, { dataDir }) {
  const db = await openDatabase({ dataDir }, log);
  const queue = await startQueue(db, log);
  t.teardown(() => queue.close().then(db.close));
  const rows = async (text) => (await db.privileged((tx) => sql.raw(text).execute(tx))).rows;
  return { queue, rows };
}

t.test('a folder that nothing ever vacuumed shrinks, indexes and log too, and gets statistics', async (t) => {
  const disk = await mountDisk(t, 400);
  const mibOf = (name) => mibIn(join(disk.dataDir, 'database', name));
  const before = await mibOf('base');
  const untended = await PGlite.create(join(disk.dataDir, 'database'));
  await untended.exec(`
    CREATE TABLE notes (id int PRIMARY KEY, body text UNIQUE);
    INSERT INTO notes ${noise(25_000)};
    DELETE FROM notes WHERE id % 100 > 0`);
  await untended.close();
  t.ok((await mibOf('base')) > before + 50 && (await mibOf('pg_wal')) > 48, 'it is bloated');

  await t.test('opened', async (t) => {
    const { rows } = await open(t, disk);
    await until('the tables shrink', async () => (await mibOf('base')) <= before + 3);
    await until('the log shrinks', async () => (await mibOf('pg_wal')) <= 33);
    t.strictSame(await rows('SELECT count(*), sum(length(body)) AS length FROM notes'), [
      { count: 250, length: 250 * 1024 },
    ]);
    await until(
      'it is analysed',
      async () => (await rows("SELECT FROM pg_stats WHERE tablename = 'notes'")).length,
    );

    await rows(`INSERT INTO pgboss.job (name, state, data)
                SELECT 'runs', 'completed', to_jsonb(body) FROM (${noise(10_000)}) AS notes (id, body)`);
    await rows("DELETE FROM pgboss.job WHERE name = 'runs'");
    await until("the queue's tables shrink", async () => (await mibOf('base')) <= before + 3);
  });
});

t.test('on a disk with nothing free', async (t) => {
  const disk = await mountDisk(t, 160);
  await t.test('opened', async (t) => {
    const { queue, rows } = await open(t, disk);
    await rows('CREATE TABLE notes (id int, body text)');
    await rows("INSERT INTO notes VALUES (0, 'kept')");
    const undo = await disk.fill(0);

    await t.rejects(
      rows(
        `UPDATE notes SET body = (SELECT string_agg(body, '') FROM (${noise(40_000)}) AS noise (id, body))`,
      ),
      { code: 'insufficient_storage' },
      'a statement that outgrows the reserve fails',
    );
    t.strictSame(await rows('SELECT * FROM notes'), [{ id: 0, body: 'kept' }]);

    // It adds 80 MiB to the log, and nothing to any table.
    const logOnly =
      "SELECT pg_logical_emit_message(true, '', repeat('x', 8192)) FROM generate_series(1, 10000)";
    const woken = [];
    queue.subscribe('topic', (news) => woken.push(news));
    await t.rejects(rows(logOnly), { code: 'insufficient_storage' }, 'and so does one that runs out of log');
    t.strictSame(await rows('SELECT * FROM notes'), [{ id: 0, body: 'kept' }]);
    await queue.publish('topic', 'news');
    t.strictSame(woken, [undefined, 'news'], 'Postgres has started again, and listeners are told');

    let refusal;
    for (let round = 0; round < 100 && !refusal; round++)
      await rows(`INSERT INTO notes ${noise(500)}`).catch((error) => (refusal = error));
    t.match(refusal, { code: 'insufficient_storage', cause: { message: /Too little room/ } });
    await rows('DELETE FROM notes WHERE id > 0');
    undo();
    await rows(`INSERT INTO notes ${noise(500)}`);
    t.strictSame(await rows('SELECT count(*) FROM notes'), [{ count: 501 }]);
  });
});

t.test('a write that never ends takes neither /health nor SIGTERM with it', async (t) => {
  const disk = await mountDisk(t, 256);
  const pglite = await PGlite.create(join(disk.dataDir, 'database'));
  await pglite.exec(`CREATE FUNCTION spin() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN LOOP END LOOP; END';
                     CREATE TRIGGER spin AFTER INSERT ON api_keys EXECUTE FUNCTION spin()`);
  await pglite.close();
  const server = await disk.start({ SMARTPERFETTO_SHUTDOWN_GRACE_MS: '0' });
  const cutOff = t.rejects(operatorOf(server, 'acme').post(KEYS, {}));
  await until('the database is stuck', async () =>
    /its database/.test((await server.get('/ready')).body.error),
  );
  t.equal((await server.get('/health')).status, 200);
  t.equal(await server.stop(), 1);
  await cutOff;
});

t.test('a folder of another major version, or of none, is refused by name', async (t) => {
  const disk = await mountDisk(t, 160);
  const file = join(disk.dataDir, 'database', 'PG_VERSION');
  const major = Number(readFileSync(file, 'utf8'));
  writeFileSync(file, `${major - 1}\n`);
  await t.rejects(disk.start(), new RegExp(`by PostgreSQL ${major - 1}, .* embeds PostgreSQL ${major}\\.`));
  rmSync(file);
  await t.rejects(openDatabase(disk, log), /is damaged/);
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  t.match(dependencies['@electric-sql/pglite'], /^\d+\.\d+\.\d+$/, 'an install cannot bring another');
});

t.test('after move-data, the folder opens only with DATABASE_URL', async (t) => {
  const disk = await mountDisk(t, 256);
  const postgres = await startPostgres();
  const DATABASE_URL = await postgres.createDatabase('moved');
  const command = (args, changes) =>
    run(process.execPath, [CLI, ...args], { env: { ...settingsFor(disk.dataDir), ...changes } });
  t.teardown(postgres.remove);
  let server = await disk.start();
  const { headers } = await withNewKey(server, operatorOf(server, 'acme'), { scopes: '*' });
  const { id } = await server.as(headers).upload(fullyDrawnAfter(100));
  await server.stop();

  await command(['move-data'], { DATABASE_URL });
  await disk.cutPower();
  const refused = /was moved to PostgreSQL. Set DATABASE_URL .* delete (\S+)\./;
  await t.rejects(command(['keys', 'list']), refused);
  await t.rejects(command(['move-data'], { DATABASE_URL: await postgres.createDatabase('other') }), refused);
  const [, marker] = refused.exec(await disk.start().catch(({ message }) => message));
  server = await disk.start({ DATABASE_URL });
  await succeed(server.as(headers).get(`/api/traces/${id}`));
  await server.stop();

  rmSync(marker);
  await t.rejects(command(['move-data'], { DATABASE_URL }), /already has data/);
  server = await disk.start();
  t.equal((await server.as(headers).get(`/api/traces/${id}`)).status, 200, 'the way back works');
});
