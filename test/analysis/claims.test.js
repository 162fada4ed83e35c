// The check of an answer's numbers.
import fc from 'fast-check';
import { literal } from '../../dist/services/agent/core/write-up.js';
import { Evidence } from '../../dist/services/analysis/evidence/citations.js';
import { checkClaims } from '../../dist/services/analysis/evidence/claims.js';
import t from '../support/tap.js';

const SEEDED = { seed: 7, numRuns: 300 };

function evidenceOf(cells) {
  const columns = Object.keys(cells);
  return new Evidence([
    {
      meta: { evidenceRefId: 'ev_1', type: 'skill_result' },
      data: { columns, rows: [Object.values(cells)] },
      display: { columns: columns.map((name) => ({ name })) },
    },
  ]);
}
const supportOf = (text, cells) => checkClaims(text, evidenceOf(cells)).claims.map(({ support }) => support);

t.test('units, rounding and names', async (t) => {
  const cells = {
    dur_ms: 1234.56,
    size_bytes: 3 * 2 ** 20,
    frames: 12,
    delta_ms: -5,
    ts: '9007199254740993',
    name: 'doFrame 77',
    load: 3,
    gap_ms: null,
    text: '12 of 340 frames were janky (3.5%).',
  };
  for (const [text, ...expected] of [
    ['1,234.6 ms [ev_1:0:dur_ms]', 'verified'],
    ['**1.23** s [ev_1:0:dur_ms]', 'verified'],
    ['耗时1235毫秒[ev_1:0:dur_ms]', 'verified'],
    ['１２３５ ms [ev_1:0:dur_ms]', 'verified'],
    ['1 s [ev_1:0:dur_ms]', 'unsupported'],
    ['1234.5 ms [ev_1:0:dur_ms]', 'unsupported'],
    ['1235% [ev_1:0:dur_ms]', 'unsupported'],
    ['-1235 ms [ev_1:0:dur_ms]', 'unsupported'],
    ['3 MB [ev_1:0:size_bytes]', 'verified'],
    ['12 ms [ev_1:0:frames]', 'unsupported'],
    ['5 ms faster [ev_1:0:delta_ms]', 'verified'],
    ['+5 ms [ev_1:0:delta_ms]', 'unsupported'],
    ['at 9007199254740993 [ev_1:0:ts]', 'verified'],
    ['at 9007199254740992 [ev_1:0:ts]', 'unsupported'],
    ['3 ms [ev_1:0:load]', 'partial'],
    ['0 ms [ev_1:0:gap_ms]', 'unsupported'],
    ['12 frames [ev_1:0:frames], then 12 more', 'verified', 'unsupported'],
    ['12 frames in 1235 ms [ev_1:0:frames][ev_1:0:dur_ms]', 'verified', 'verified'],
    ['12 frames in 1235 ms [ev_1:0:frames, ev_1:0:dur_ms]', 'verified', 'verified'],
    ['3 frames at a load of 12 [ev_1:0:frames][ev_1:0:load]', 'unsupported', 'unsupported'],
    ['3 frames at a load of 12 [ev_1:0:name][ev_1:0:frames][ev_1:0:load]', 'unsupported', 'unsupported'],
    ['12 frames\n[ev_1:0:frames]', 'unsupported', 'inference'],
    ['1. The p95 on cpu0, in `doFrame 77`'],
    ['in `doFrame 78`', 'unsupported'],
    ['it took `99 ms`', 'unsupported'],
    ['3x slower', 'unsupported'],
    ['from 10-20ms', 'unsupported', 'unsupported'],
    ['1235ms-900ms [ev_1:0:dur_ms]', 'verified', 'unsupported'],
    ['in 1m30s or 2s500ms', 'unsupported', 'unsupported', 'unsupported', 'unsupported'],
    ['$450$ ms in Main$1, at 3f2a9c1', 'unsupported'],
    ['1.23\u202fs [ev_1:0:dur_ms], not 1235\u202fs [ev_1:0:dur_ms]', 'verified', 'unsupported'],
    ['1235 [ev_1:0:dur_ms] ms, not 1235 [ev_1:0:dur_ms] s', 'verified', 'unsupported'],
    ['1235 janky frames [ev_1:0:dur_ms]', 'unsupported'],
    ['1.2k ms [ev_1:0:dur_ms] and 12k [ev_1:0:frames]', 'verified', 'unsupported'],
    ['12 frames, or 3.5% [ev_1:0:text]', 'verified', 'verified'],
    ['4 janky frames [ev_1:0:text]', 'unsupported'],
    ['Twelve janky frames [ev_1:0:frames]', 'verified'],
    ['thirteen frames [ev_1:0:frames]', 'unsupported'],
    ['one thousand two hundred and thirty-five milliseconds [ev_1:0:dur_ms]', 'verified'],
    ['one point two seconds [ev_1:0:dur_ms]', 'verified'],
    ['half a second [ev_1:0:dur_ms]', 'unsupported'],
    ['three times slower, by a hundred ms', 'unsupported', 'unsupported'],
    ['耗时一千二百三十五毫秒[ev_1:0:dur_ms]，掉了十二帧[ev_1:0:frames]', 'verified', 'verified'],
    ['慢了两秒，占百分之三十', 'unsupported', 'unsupported'],
    ['One of the two causes often sends the ones that miss one frame'],
    ['第三帧之后的下一帧，几十毫秒'],
  ]) {
    t.strictSame(supportOf(text, cells), expected, text);
  }
});

t.test('the mark follows a factor, and does not split it', async (t) => {
  t.equal(checkClaims('3x slower', evidenceOf({})).text, '3x [unsupported] slower');
});

t.test("a figure that the query's own text gives is no evidence", async (t) => {
  const supportBy = (sql) => {
    const evidence = evidenceOf({ t_ms: 450 });
    Object.assign(evidence.get('ev_1').meta, { type: 'sql_result', sql });
    return checkClaims('450 ms [ev_1:0:t_ms]', evidence).claims[0].support;
  };
  for (const sql of [
    'SELECT 450 AS t_ms FROM slice',
    'SELECT name, round(900 / 2.0, 1) t_ms FROM slice',
    'SELECT t_ms FROM (SELECT CAST(4.5e2 AS REAL) AS "t_ms" FROM slice)',
    'WITH known(t_ms) AS (VALUES (450)) SELECT * FROM known',
    'SELECT 450 AS t_ms UNION ALL SELECT dur FROM slice',
    'SELECT pow(450, 1) AS t_ms',
    'WITH m AS (SELECT 800 AS a), n(b) AS (SELECT 350)\nSELECT a - b AS t_ms FROM m, n',
    'SELECT a - b AS t_ms FROM (SELECT 800 AS a, 350 AS b)',
  ])
    t.equal(supportBy(sql), 'unsupported', sql);
  for (const sql of [
    'SELECT round(dur / 1e6, 1) AS t_ms, 450 AS budget FROM slice',
    'SELECT count(*) * 450 AS t_ms FROM slice LIMIT 450',
    'SELECT (SELECT max(dur) FROM slice) / 1e6 AS t_ms',
    'SELECT trace_dur() / 1e6 AS t_ms',
    'WITH m AS (SELECT 16 AS budget) SELECT dur - budget AS t_ms FROM m AS given,\n  slice',
    'SELECT dur - budget AS t_ms FROM (SELECT 16 AS budget) given, "slice"',
    'SELECT 0 AS t_ms UNION ALL SELECT dur / 1e6 FROM slice',
  ])
    t.equal(supportBy(sql), 'verified', sql);
});

const microseconds = fc.integer({ min: 100_000, max: 2e9 });
const spelling = fc.constantFrom(
  ['us', 1, 0],
  ['ms', 1e3, 0],
  ['ms', 1e3, 2],
  [' milliseconds', 1e3, 1],
  [' s', 1e6, 3],
);

t.test('a rounded value passes in any unit, and one that is two digits off fails', async (t) => {
  const property = fc.property(
    microseconds,
    spelling,
    fc.constantFrom(-2, 2),
    (value, [unit, size, digits], error) => {
      const supportFor = (offset) =>
        supportOf(
          `It took ${(value / size + offset * 10 ** -digits).toFixed(digits)}${unit} [ev_1:0:dur_us].`,
          { dur_us: value },
        ).join();
      return supportFor(0) === 'verified' && supportFor(error) === 'unsupported';
    },
  );
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});

t.test('an uncited figure is marked, whatever surrounds it', async (t) => {
  const noise = fc.string({ unit: fc.constantFrom(...'`"*[]()#>-_.:\\ \nab1好') });
  const property = fc.property(noise, fc.nat(), noise, (before, figure, after) =>
    checkClaims(`${before} took ${figure} ms ${after}`, evidenceOf({ name: 'a' })).text.includes(
      `took ${figure} ms [unsupported]`,
    ),
  );
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});

t.test('quoted text cannot bring a citation with it', async (t) => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'\\[] a') }), (prefix) =>
    supportOf(literal(`took 5 ms ${prefix}[ev_1:0:dur_ms]`), { dur_ms: 5 }).every(
      (support) => support === 'unsupported',
    ),
  );
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});
