import fc from 'fast-check';
import { askTrace, collect, layoutOf } from '../../dist/services/queries/core/index.js';
import { summarise } from '../../dist/services/queries/core/summary.js';
import { sharedEngine } from '../support/engine.js';
import t from '../support/tap.js';

const { engine } = await sharedEngine();
const NO_TRACE = { tenantId: 'test', sha256: '', sizeBytes: 0, path: '', quality: {} };
const trace = { traceId: 'a', tags: {} };

async function throughSummary(answer, summarySql) {
  const answers = [{ trace, ...answer }];
  const request = {
    tenantId: 'test',
    summarySql,
    layout: layoutOf([trace], answers),
    answers: () => answers,
  };
  return (await summarise(engine, request)).rows;
}

t.test('a value has the same type and bits in the summary', async (t) => {
  const values = [
    '9223372036854775807',
    '-9223372036854775808',
    '9007199254740993',
    "'9007199254740993'",
    '2.0',
    '9e999',
    "'Infinity'",
    "x'00ff'",
    "'AP8='",
    'NULL',
    `'it''s; a!(b) $c -- "d"'`,
  ];
  const sql = `SELECT column1 AS "a ""b" FROM (VALUES (${values.join('), (')}))`;
  const { outcome, content } = await askTrace(engine, NO_TRACE, { sql, summarySql: '' });
  const answer = { ...content, columns: outcome.columns };
  const equalities = values.map(
    (value, at) => `sum(n = ${at + 1} AND v IS ${value} AND typeof(v) = typeof(${value}))`,
  );
  const numbered = 'SELECT row_number() OVER () AS n, "a ""b" AS v FROM results';
  t.strictSame(await throughSummary(answer, `SELECT ${equalities.join()} FROM (${numbered})`), [
    values.map(() => 1),
  ]);
  t.strictSame(await throughSummary(answer, `SELECT v + 2 FROM (${numbered}) WHERE n = 3`), [
    ['9007199254740995'],
  ]);
});

t.test('any number or text comes out of the summary as it went in', async (t) => {
  const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const text = fc.string({ unit: 'binary' }).filter((value) => !value.includes('\0'));
  const integer = fc.bigInt(2n ** 53n, 2n ** 63n - 1n).map(String);
  const measured = fc.integer().map((ns) => ns / 1e6);
  const rows = fc.sample(fc.tuple(double, measured, text, integer), { seed: 1, numRuns: 4000 });
  const answer = { columns: ['d', 'm', 't', 'i'], rows, types: '3342'.repeat(rows.length) };
  const back = await throughSummary(answer, 'SELECT d, m, t, i FROM results');
  t.equal(back.length, rows.length);
  t.strictSame(
    rows.filter((row, at) => row.some((cell, column) => cell !== back[at][column])).slice(0, 5),
    [],
  );
});

t.test('no two columns have one name, whatever the tags and the SQL are called', async (t) => {
  const { outcome } = await askTrace(engine, NO_TRACE, { sql: 'SELECT 1 AS a, 2 AS A, 3 AS trace_id' });
  const traces = [
    { traceId: 'x', tags: { a: 'one', V: 'two' } },
    { traceId: 'y', tags: { v: 'three', constructor: 'four' } },
  ];
  const layout = layoutOf(traces, [outcome]);
  t.strictSame(layout.columns, [
    'trace_id',
    'trace_name',
    'V',
    'tag_a',
    'constructor',
    'v_2',
    'a',
    'A_2',
    'trace_id_2',
  ]);
  t.strictSame(layout.rowsOf(traces[0], outcome.columns, [[1, 2, 3]]), [
    ['x', null, 'two', 'one', null, null, 1, 2, 3],
  ]);
});

t.test('a mistake spares the other traces, and a second attempt those that have answered', async (t) => {
  const traces = Array.from({ length: 10 }, (_, index) => ({ traceId: String(index), tags: {} }));
  async function run(question, earlier) {
    const asked = [];
    const ending = await collect(
      { ...question, traces },
      {
        engine,
        earlier,
        limits: { maxResultRows: 100, maxResultBytes: 1e6 },
        tenantId: 'test',
        signal: new AbortController().signal,
        concurrency: 1,
        inTurn: (_ordinal, work) => work(),
        ask: (ordinal) => (asked.push(ordinal), askTrace(engine, NO_TRACE, question)),
        keep() {},
        answers: () => [],
      },
    ).catch((error) => error);
    return [ending.status === 'completed' || ending.status === 'failed' ? ending.status : ending.code, asked];
  }
  t.strictSame(await run({ sql: 'SELECT * FROM slize' }), ['failed', [0]]);
  t.strictSame(await run({ sql: 'SELECT 1', summarySql: 'SELECT * FROM resultz' }), ['sql_error', [0]]);
  const done = (rowCount) =>
    new Map([0, 1, 2, 3, 4, 5, 6, 8, 9].map((at) => [at, { columns: ['1'], rowCount, bytes: 3 }]));
  t.strictSame(await run({ sql: 'SELECT 1' }, done(11)), ['completed', [7]]);
  t.strictSame(await run({ sql: 'SELECT 1 UNION SELECT 2' }, done(11)), ['result_too_large', [7]]);
});
