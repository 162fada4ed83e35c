import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const server = await localServer();

t.test('exports', async (t) => {
  const result = {
    columns: ['name', 'ts'],
    rows: [
      ['启动 "a",b', '1700000000000001000'],
      [null, -1.5],
    ],
    query: 'SELECT',
  };
  const csv = async (path, body) =>
    (await server.post(`/api/export/${path}`, { format: 'csv', ...body })).body.toString();
  const json = await server.post('/api/export/result', { result });
  t.hasStrict(json.body, { ...result, rowCount: 2 });
  t.match(json.headers.get('content-disposition'), /query-result-\d+\.json/);
  t.equal(
    await csv('result', { result }),
    '\ufeffname,ts\r\n"启动 ""a"",b",1700000000000001000\r\nNULL,-1.5\r\n',
  );
  t.match(
    await csv('result', { result, options: { delimiter: ';', includeHeaders: false, nullValue: '' } }),
    /^\ufeff"启动.*\r\n;-1\.5\r\n$/,
  );
  const results = [
    { name: 'a', result },
    { name: 'b', result },
  ];
  t.hasStrict((await server.post('/api/export/session', { results })).body, {
    totalResults: 2,
    totalRows: 4,
    results: [{ name: 'a', rowCount: 2 }],
  });
  t.match(await csv('session', { results }), /^\ufeff'=== a ===\r\nname[^]*\r\n\r\n'=== b ===\r\n/);
  const analysis = {
    sessionId: 's',
    conclusion: 'Slow',
    findings: [{ id: 'f', title: '@x', source: { step: 1 } }],
  };
  t.hasStrict((await server.post('/api/export/analysis', analysis)).body, analysis);
  t.strictSame(parseCsv(await csv('analysis', analysis), { bom: true })[1], [
    'f',
    'NULL',
    'NULL',
    "'@x",
    'NULL',
    '{"step":1}',
  ]);
  t.hasStrict((await server.get('/api/export/formats')).body.options.csv.delimiter, {
    type: 'string',
    default: ',',
  });

  const deep = JSON.parse(`${'['.repeat(20)}${']'.repeat(20)}`);
  for (const body of [
    {},
    { result, format: 'xlsx' },
    { result, options: { delimiter: '=' } },
    { result, options: { delimiter: '"' } },
    { result: { columns: [], rows: deep } },
  ]) {
    t.equal((await server.post('/api/export/result', body)).status, 400);
  }

  const text = fc.string({ unit: fc.constantFrom(...'=+-@ \t\r\n",;a1启') });
  const property = fc.asyncProperty(fc.array(text, { minLength: 2, maxLength: 5 }), async (cells) => {
    const [read] = parseCsv(await csv('result', { result: { columns: cells, rows: [] } }), { bom: true });
    return read.every(
      (cell, index) =>
        [cells[index], `'${cells[index]}`].includes(cell) && (!/^\s*[=+\-@]/.test(cell) || Number(cell) < 0),
    );
  });
  await t.resolves(
    fc.assert(property, { seed: 4, numRuns: 150 }),
    'every cell reads back, and none is a formula',
  );
});
