// The grammar of narrow questions: whatever the order and wording of its parts, a question fills the same slots.
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import Value from 'typebox/value';
import { MeasureRequest } from '../../dist/services/agent/core/measure/index.js';
import { FILLER_WORDS } from '../../dist/services/agent/core/narrow/filler-words.js';
import { GRAMMAR_WORDS } from '../../dist/services/agent/core/narrow/grammar-words.js';
import { readingOf } from '../../dist/services/agent/core/narrow/reading.js';
import { SUBJECT_WORDS } from '../../dist/services/agent/core/narrow/subject-words.js';
import { entityOf } from '../../dist/services/agent/core/narrow/subject.js';
import { tokensOf } from '../../dist/services/agent/core/narrow/tokens.js';
import t from '../support/tap.js';

function holds(t, ...property) {
  const { failed, counterexample } = fc.check(fc.property(...property), { seed: 1, numRuns: 400 });
  t.notOk(failed, JSON.stringify(counterexample));
}

function read(question) {
  const tokens = tokensOf(question);
  const entity = entityOf(tokens);
  return entity && entity !== 'several' ? JSON.parse(JSON.stringify(readingOf(tokens, entity))) : undefined;
}

const oneOf = (...all) => fc.constantFrom(...all);

t.test('the parts of a question compose, in any order, case and language', async (t) => {
  const subjects = oneOf(
    ['binder calls', 'binder'],
    ['GCs', 'gc'],
    ['lock contentions', 'lock'],
    ['锁竞争', 'lock'],
  );
  const asks = oneOf(
    ['how many', 'count'],
    ['longest', 'max'],
    ['average', 'avg'],
    ['total time of', 'sum'],
    ['最慢的', 'max'],
    ['p90 of', 'percentile'],
  );
  const threads = oneOf(
    [''],
    ['on the main thread', 'main'],
    ['on the render thread', 'RenderThread'],
    ['主线程', 'main'],
  );
  const bounds = oneOf(
    (ms) => `over ${ms}ms`,
    (ms) => `longer than ${ms} ms`,
    (ms) => `>${ms * 1000}us`,
    (ms) => `超过${ms}毫秒`,
  );
  const windows = oneOf(
    (a, b) => `between ${a}s and ${b}s`,
    (a, b) => `from ${a} to ${b} seconds`,
    (a, b) => `${a}秒到${b}秒之间`,
  );
  const number = fc.integer({ min: 1, max: 500 });
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  holds(
    t,
    subjects,
    asks,
    threads,
    bounds,
    windows,
    number,
    number,
    order,
    fc.boolean(),
    ([subject, entity], [ask, fn], [where, thread], bound, window, ms, from, places, isLoud) => {
      const parts = [`${ask} ${subject}`, where, bound(ms), window(from, from + 2)];
      const question = places.map((place) => parts[place]).join(' ');
      const { request, ignored, unmet } = read(isLoud ? `${question.toUpperCase()}?` : question);
      return isDeepStrictEqual(
        [
          request.entity,
          request.aggregate.fn,
          request.filter.thread,
          Math.round(request.filter.over),
          request.window,
          ignored,
          unmet,
        ],
        [entity, fn, thread, ms, { startMs: from * 1000, endMs: (from + 2) * 1000 }, [], []],
      );
    },
  );
});

t.test('any run of words gives a request that the tool accepts, or none', async (t) => {
  const phrases = [...SUBJECT_WORDS, ...GRAMMAR_WORDS, ...FILLER_WORDS].flatMap(([, listed]) =>
    listed.split(', '),
  );
  const word = fc.oneof(
    oneOf(...phrases),
    oneOf('over 5ms', 'top 99', 'cpu 3', 'last 2s', 'p95', '"a b"'),
    fc.string({ unit: 'grapheme' }),
  );
  holds(t, fc.array(word, { maxLength: 10 }), (words) => {
    const reading = read(words.join(' '));
    return !reading || Value.Check(MeasureRequest, reading.request);
  });
});

t.test('a word that would change the answer is never dropped in silence', async (t) => {
  t.strictSame(read('how many binder calls failed').ignored, ['failed']);
  t.strictSame(read('how many frames over 200 MB').unmet, ['over 200 MB']);
  t.strictSame(read('longest frame, roughly speaking').ignored, ['speaking']);
  t.equal(read('how many frames had a GC'), undefined);
});
