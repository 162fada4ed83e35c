// What a model says of a figure, and the figures that it works out.
import fc from 'fast-check';
import { tableOf, verdictsOn } from '../support/cited-tables.js';
import t from '../support/tap.js';

const SEEDED = { seed: 5, numRuns: 150 };

const partsOf = (sleep, binder) =>
  tableOf('parts', 'Where the time went', [
    { part: 'Asleep inside a slice', dur_ms: sleep, offset_ms: 7 },
    { part: 'Binder calls', dur_ms: binder, offset_ms: 9 },
  ]);
const comparisonOf = (current, reference) =>
  tableOf(
    'comparison',
    'Both traces',
    [
      ['Time to initial display', 'ms', current, reference],
      ['Frame rate', 'fps', 50, 60],
    ].map(([label, unit, now, before]) => ({
      label,
      unit,
      current: now,
      reference: before,
      delta: now - before,
      delta_pct: (100 * (now - before)) / before,
    })),
  );
const TABLES = [
  tableOf('launch', 'Launches', [{ startup_type: 'warm', ttid_ms: 194, ttfd_ms: 582, slice_id: 31 }]),
  tableOf('main', 'The main thread up to initial display', [{ running_ms: 13, blocked_ms: 122 }]),
  tableOf('frames', 'Frames and jank', [{ total_frames: 200, jank_frames: 16 }]),
  tableOf('statements', 'What it says', [
    {
      rule: 'binder',
      kind: 'warning',
      text: 'Binder calls: 24 ms (12%) of the launch. It is small: 3 ms a call.',
    },
  ]),
  partsOf(100, 24),
  comparisonOf(260, 200),
];
const CELLS = {
  TTID: 'launch:0:ttid_ms',
  TTFD: 'launch:0:ttfd_ms',
  ID: 'launch:0:slice_id',
  RUNNING: 'main:0:running_ms',
  BLOCKED: 'main:0:blocked_ms',
  FRAMES: 'frames:0:total_frames',
  JANKY: 'frames:0:jank_frames',
  SAID: 'statements:0:text',
  SLEEP: 'parts:0:dur_ms',
  BINDER: 'parts:1:dur_ms',
  OFFSET: 'parts:1:offset_ms',
  NOW: 'comparison:0:current',
  BEFORE: 'comparison:0:reference',
  DELTA: 'comparison:0:delta',
  PCT: 'comparison:0:delta_pct',
  FPS: 'comparison:1:delta',
};
const verdictOf = (text, tables = TABLES) =>
  verdictsOn(
    text.replaceAll(/\[([A-Z]+)]/g, (_all, name) => `[ev_${CELLS[name]}]`),
    ...tables,
  );

function expect(t, byVerdict) {
  for (const [verdict, texts] of Object.entries(byVerdict))
    for (const text of texts) t.strictSame([...new Set(verdictOf(text).split(' '))], [verdict], text);
}

t.test('a sentence must say what its cell measures, and no more', async (t) => {
  expect(t, {
    verified: [
      'This warm start reached its first frame in 194 ms [TTID].',
      '| Binder calls | **24 ms** [BINDER] |',
      'The main thread was blocked for 122 ms [BLOCKED] and ran for 13 ms [RUNNING].',
      '16 [JANKY] of 200 [FRAMES] frames were janky.',
      'Binder calls took 24 ms [SAID].',
      'It is small: 3 ms a call. [SAID]',
      '首帧耗时 194 毫秒 [TTID]，主线程阻塞了 122 毫秒 [BLOCKED]。',
    ],
    wrong_subject: [
      'GC blocked the main thread for 194 ms [TTID].',
      'GC took 24 ms [SAID].',
      'Initial display took 582 ms [TTFD].',
      'Binder calls took 100 ms [SLEEP].',
      '垃圾回收阻塞主线程 194 毫秒 [TTID]。',
    ],
    wording_unchecked: [
      'GC blocked the main thread for 122 ms [BLOCKED].',
      'Image decoding took 194 ms [TTID] of the launch.',
      'The cold start took 194 ms [TTID].',
      'The launch did not take 194 ms [TTID].',
      'The launch took 194 ms [TTID], all of it in GC.',
      'GC ran. It blocked the main thread for 122 ms [BLOCKED].',
      'The launch took 24 ms [SAID].',
      'Binder calls took 9 ms [OFFSET].',
      '200 frames [FRAMES] were janky.',
      'A binder call took 24 ms [BINDER].',
      'The rest of the launch took 194 ms [TTID].',
      'The launch began at 194 ms [TTID].',
      "Binder calls took 194 ms [TTID] of the launch's 24 ms [BINDER].",
      'Initial display took 200 ms [BEFORE].',
      '图片解码让启动耗时 194 毫秒 [TTID]。',
    ],
    not_a_measurement: ['The launch drew 31 frames [ID].'],
  });
});

t.test('arithmetic is worked out again', async (t) => {
  expect(t, {
    verified: [
      'Sleep took 100 ms [SLEEP] and binder calls 24 ms [BINDER], 124 ms in total.',
      'Full display came 388 ms [TTFD][TTID] later than initial display.',
      'Full display took 3 times [TTID][TTFD] as long as initial display.',
      '8% [JANKY][FRAMES] of frames were janky.',
      'Sleep and binder calls are 64% [SLEEP][BINDER][TTID] of the launch.',
      'Initial display is 30% [NOW][BEFORE] slower.',
      '休眠和 Binder 调用合计 0.124 秒 [SLEEP][BINDER]。',
    ],
    value_mismatch: [
      'Sleep and binder calls took 76 ms [SLEEP][BINDER].',
      'Sleep and janky frames add up to 116 ms [SLEEP][JANKY].',
      'Sleep took 200 ms [SLEEP][SLEEP].',
    ],
    wrong_subject: ['GC and locks together took 124 ms [SLEEP][BINDER].'],
    wording_unchecked: ['Binder calls took 124 ms [SLEEP][BINDER].'],
  });
});

t.test('direction words follow the sign', async (t) => {
  expect(t, {
    verified: [
      'Initial display rose from 200 ms [BEFORE] to 260 ms [NOW].',
      'The reference reached initial display 60 ms [DELTA] sooner.',
      'The frame rate is 10 fps [FPS] worse.',
      '基线的首帧比当前快 60 毫秒 [DELTA]。',
    ],
    wrong_direction: [
      'Initial display fell from 200 ms [BEFORE] to 260 ms [NOW].',
      'Initial display fell from 260 ms [NOW] to 200 ms [BEFORE].',
      'Initial display improved by 30% [PCT].',
      'Initial display is 23% [NOW][BEFORE] slower.',
      'The frame rate is 10 fps [FPS] faster.',
      'Initial display took 3x [TTID][TTFD] longer than full display.',
    ],
    wording_unchecked: ['Initial display took 60 ms [DELTA].', 'Initial display is 260 ms [NOW] slower.'],
  });
});

const time = fc.integer({ min: 1000, max: 900_000 }).map((hundredths) => hundredths / 100);
const twoTimes = fc.tuple(time, time).filter(([a, b]) => Math.abs(a - b) > 2);

t.test('a right sum or difference is verified, and a wrong or reversed one never', async (t) => {
  const property = fc.property(
    twoTimes,
    fc.constantFrom('[SLEEP][BINDER]', '[BINDER][SLEEP]'),
    ([sleep, binder], cited) => {
      const said = (text) => verdictOf(text, [partsOf(sleep, binder)]);
      const total = (error) =>
        said(`Sleep and binder calls took ${(sleep + binder + error).toFixed(1)} ms ${cited}.`);
      const gap = (isLonger) =>
        said(
          `Sleep took ${Math.abs(sleep - binder).toFixed(1)} ms ${cited} ${isLonger ? 'more' : 'less'} than binder calls.`,
        );
      return (
        total(0) === 'verified' &&
        total(0.3) === 'value_mismatch' &&
        gap(sleep > binder) === 'verified' &&
        gap(sleep < binder) === 'wrong_direction'
      );
    },
  );
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});

t.test('of two opposite words, only the one with the sign of the change is verified', async (t) => {
  const wording = fc.constantFrom(
    ['Initial display is # ms [DELTA] @ than the reference.', 'slower', 'faster'],
    ['Initial display @ by # ms [NOW][BEFORE].', 'regressed', 'improved'],
    ['The reference has initial display # ms [DELTA] @.', 'earlier', 'later'],
    ['首帧比基线@了 # 毫秒 [DELTA]。', '慢', '快'],
    ['首帧耗时@了 # 毫秒 [BEFORE][NOW]。', '增加', '减少'],
  );
  const property = fc.property(twoTimes, wording, ([now, before], [text, ...words]) => {
    const verdicts = words.map((word) =>
      verdictOf(text.replace('@', word).replace('#', Math.abs(now - before).toFixed(2)), [
        comparisonOf(now, before),
      ]),
    );
    return (now > before ? verdicts : verdicts.reverse()).join() === 'verified,wrong_direction';
  });
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});

t.test('a word that the cell does not account for is never verified, wherever it stands', async (t) => {
  const word = fc.oneof(
    fc.stringMatching(/^q[a-z]{3,8}$/),
    fc.constantFrom('GC', 'locks', '图片', '网络', 'not'),
  );
  const words = ['The', 'launch', 'took', '194 ms [TTID]', ',', 'in', 'all'];
  const property = fc.property(
    word,
    fc.nat(words.length),
    (added, index) => verdictOf(words.toSpliced(index, 0, added).join(' ')) !== 'verified',
  );
  t.equal(verdictOf(words.join(' ')), 'verified');
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});
