// A figure from a model's own SQL.
import fc from 'fast-check';
import { Evidence } from '../../dist/services/analysis/evidence/citations.js';
import { checkAnswer } from '../../dist/services/replay/core/verify/claims.js';
import { tableOf, verdictsOn } from '../support/cited-tables.js';
import t from '../support/tap.js';

const SEEDED = { seed: 11, numRuns: 200 };

const verdictBy = (sql, figure = '450 ms') =>
  verdictsOn(
    `Inflation took ${figure} [ev_q:0:t_ms].`,
    tableOf('q', 'Query', [{ t_ms: 450 }], { type: 'sql_result', sql }),
  );

const BY_VERDICT = {
  constant_in_query: [
    'SELECT 450 AS t_ms FROM slice',
    'SELECT name, round(900 / 2.0, 1) t_ms FROM slice',
    'SELECT t_ms FROM (SELECT CAST(4.5e2 AS REAL) AS "t_ms" FROM slice)',
    'WITH known(t_ms) AS (VALUES (450)) SELECT * FROM known',
    'SELECT 450 AS t_ms UNION ALL SELECT dur FROM slice',
    'SELECT dur / 1e6 AS t_ms FROM slice UNION ALL SELECT 450',
    'SELECT pow(450, 1) AS t_ms',
    'SELECT pow(450, 1) AS t_ms FROM slice',
    'WITH m AS (SELECT 800 AS a), n(b) AS (SELECT 350)\nSELECT a - b AS t_ms FROM m, n',
    'WITH n(b) AS (SELECT 450) SELECT b AS t_ms FROM n, slice',
    'SELECT a - b AS t_ms FROM (SELECT 800 AS a, 350 AS b)',
    'SELECT dur*0+450 AS t_ms FROM slice',
    'SELECT s.dur / dur * 450 AS t_ms FROM slice s',
    'SELECT dur % 1 + 0x1c2 AS t_ms FROM slice',
    'SELECT min(dur, 450) AS t_ms FROM slice',
    'SELECT CASE WHEN dur > 0 THEN 450 ELSE dur END t_ms FROM slice',
    "SELECT coalesce((SELECT dur FROM slice WHERE name = 'absent'), 450) AS t_ms",
  ],
  not_a_measurement: [
    'SELECT id AS t_ms FROM slice',
    'SELECT max(s.track_id) * 1.0 AS t_ms FROM slice s',
    'SELECT x AS t_ms FROM (SELECT utid AS x FROM thread)',
  ],
  wrong_unit: [
    'SELECT dur / 1e3 AS t_ms FROM slice',
    'SELECT dur AS t_ms FROM slice',
    'SELECT round(sum(dur) / 1000.0 / count(*), 1) AS t_ms FROM slice',
    'SELECT (max(ts) - min(ts)) * 1e-3 AS t_ms FROM slice',
    'SELECT time_to_us(dur) AS t_ms FROM slice',
    'SELECT 2 * dur / 1e6 AS t_ms FROM slice',
  ],
  own_query: [
    'SELECT round(dur / 1e6, 1) AS t_ms, 450 AS budget FROM slice',
    'SELECT count(*) * 450 AS t_ms FROM slice LIMIT 450',
    'SELECT (SELECT max(dur) FROM slice) / 1e6 AS t_ms',
    'SELECT trace_dur() / 1e6 AS t_ms',
    'WITH m AS (SELECT 16 AS budget) SELECT dur / 1e6 - budget AS t_ms FROM m AS given,\n  slice',
    'SELECT dur / 1e6 - budget AS t_ms FROM (SELECT 16 AS budget) given, "slice"',
    'SELECT 0 AS t_ms UNION ALL SELECT dur / 1e6 FROM slice',
    'SELECT sum(iif(depth = 0, dur, 0)) / 1000 / 1000 AS t_ms FROM slice',
    'SELECT round(dur, 1) AS t_ms FROM (SELECT dur / 1e6 AS dur FROM slice)',
    'SELECT sum(dur) FILTER (WHERE dur > 0) / 1e6 AS t_ms FROM slice',
    'SELECT sum(CASE WHEN dur > 0 THEN 450 END) AS t_ms FROM slice',
  ],
};

t.test("the query decides what a figure is, and not its column's name", async (t) => {
  for (const [verdict, queries] of Object.entries(BY_VERDICT))
    for (const sql of queries) t.equal(verdictBy(sql), verdict, sql);
  t.equal(verdictBy('SELECT dur / 1e3 AS t_ms FROM slice', '450 µs'), 'own_query');
});

t.test("a measurement's query is ours", async (t) => {
  const meta = {
    type: 'sql_result',
    source: 'measure:slices',
    sql: 'SELECT sum(dur) / 1e6 AS total_ms FROM slice',
  };
  t.equal(
    verdictsOn(
      'Inflation took 450 ms [ev_q:0:total_ms].',
      tableOf('q', 'inflate', [{ total_ms: 450 }], meta),
    ),
    'verified',
  );
});

t.test('a measurement holds with its filters, and an echo of the request proves nothing', async (t) => {
  const meta = { type: 'sql_result', source: 'measure:slice', skillId: 'measure' };
  const tables = [
    tableOf('m', 'Measured: slice', [{ total_ms: 450, asked_name: 'inflate', asked_thread: 'worker' }], meta),
    tableOf('n', 'The nearest names', [{ name: 'GC took 450 ms' }], meta),
    tableOf('statements', 'What it says', [
      { rule: 'summary', kind: null, text: 'No slice is named "GC took 450 ms".' },
    ]),
  ];
  for (const [text, verdict] of [
    ['Inflation on the worker thread took 450 ms [ev_m:0:total_ms].', 'verified'],
    ['Inflation took 450 ms [ev_m:0:total_ms].', 'wording_unchecked'],
    ['GC took 450 ms [ev_n:0:name].', 'wrong_subject'],
    ['GC took 450 ms [ev_statements:0:text].', 'wrong_subject'],
  ])
    t.equal(verdictsOn(text, ...tables), verdict, text);
});

t.test('a replay whose disguised constant once passed is neither confirmed nor refuted', async (t) => {
  const meta = { type: 'sql_result', sql: 'SELECT dur * 0 + 450 AS t_ms FROM slice' };
  const evidence = new Evidence([tableOf('q', 'Query', [{ t_ms: 450 }], meta)]);
  const outcomeOf = (ms) => checkAnswer({ body: `It took ${ms} ms [ev_q:0:t_ms].` }, evidence)[0].outcome;
  t.strictSame([450, 451].map(outcomeOf), ['unchecked', 'refuted']);
});

t.test('no nesting of disguises hides a constant, or spoils a real time', async (t) => {
  const disguise = fc.constantFrom(
    (inner) => `dur * 0 + ${inner}`,
    (inner) => `(${inner}) + (ts - ts)`,
    (inner) => `(${inner}) * (dur / dur)`,
    (inner) => `round(${inner}, 2)`,
    (inner) => `CAST(${inner} AS REAL)`,
    (inner) => `(2 * (${inner})) / 2.0`,
    (inner) => `CASE WHEN id >= 0 THEN ${inner} END`,
    (inner) => `(SELECT ${inner} FROM slice /* , 1 */ LIMIT 1)`,
  );
  const property = fc.property(fc.array(disguise, { maxLength: 5 }), (disguises) => {
    const verdictFor = (core) =>
      verdictBy(`SELECT ${disguises.reduce((inner, wrap) => wrap(inner), core)} AS t_ms FROM slice`);
    return verdictFor('450') === 'constant_in_query' && verdictFor('dur / 1e6') === 'own_query';
  });
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});

t.test('no query at all makes a figure verified, or the check throw', async (t) => {
  const token = fc.constantFrom(
    ...`select ( ) , as t_ms dur 450 * / - case then end union from slice with ' ; .`.split(' '),
  );
  const property = fc.property(
    fc.array(token, { maxLength: 40, size: 'max' }),
    (tokens) => verdictBy(`SELECT ${tokens.join(' ')}`) !== 'verified',
  );
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});
