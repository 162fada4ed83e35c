// The check of an answer's numbers.
import fc from 'fast-check';
import { escapeMarkdown } from '../../dist/services/platform/text.js';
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

t.test('names, versions and places in files are left alone', async (t) => {
  for (const text of [
    'On a Pixel 6a, a Pixel 8 Pro or a Snapdragon 8 Gen 2, over 5G and at 1080p',
    'Android 14 (API level 34), version 2.1, 1.2.3-beta01, Compose 1.6 and OkHttp 4.12.0',
    'See app/src/Main.kt:42, `Feed.java:10-20` and line 7',
    '安卓14，版本 3.2.1，Main.kt 第 42 行',
    'Choreographer#doFrame 77 is 64-bit',
  ])
    t.strictSame(checkClaims(text, evidenceOf({ name: 'Choreographer#doFrame 77' })), { text, claims: [] });
  for (const text of [
    'on Android 450 ms',
    'Settings.load:450',
    'Main.kt:450 ms',
    'Compose 1.6 s',
    'Pixel 12 frames',
    'Choreographer#doFrame 78',
  ])
    t.strictSame(supportOf(text, { name: 'Choreographer#doFrame 77' }), ['unsupported'], text);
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
    supportOf(escapeMarkdown(`took 5 ms ${prefix}[ev_1:0:dur_ms]`), { dur_ms: 5 }).every(
      (support) => support === 'unsupported',
    ),
  );
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});
