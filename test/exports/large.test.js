import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { eventually, operatorOf } from '../support/teams.js';

const server = await teamServer();
const client = operatorOf(server, 'limits');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

t.test('a large export', async (t) => {
  const rows = times(60_000, (index) => [index, `=row ${index}`]);
  const { status, body } = await client.post('/api/export/result', {
    format: 'csv',
    result: { columns: ['n', 'name'], rows },
  });
  t.equal(status, 200);
  t.ok(body.toString() === `\ufeffn,name\r\n${rows.map(([n, name]) => `${n},'${name}\r\n`).join('')}`);
  t.match((await client.post('/api/export/result', { result: { rows } })).body, {
    code: 'invalid_request',
    error: /columns/,
  });
  await eventually(() => server.stores.files().length === 0);
});
