import fc from 'fast-check';
import { STANDARD_METRICS } from '../../dist/services/analysis/standard-metrics.js';
import { refuseMisspelt } from '../../dist/services/comparisons/core/metric-keys.js';
import t from '../support/tap.js';

const KNOWN = 'trace.duration_ms';
const catalog = { all: () => [{}, { metrics: [{ key: 'shop.checkout_ms' }] }] };

/** The key that a refusal names, if there is one. */
function nearestTo(...keys) {
  try {
    return refuseMisspelt(keys, ['shop.cart_items'], catalog);
  } catch (error) {
    return error.fields.details.nearestKey;
  }
}

t.test('a key that is like a known one is refused', async (t) => {
  const meant = {
    'startup.total': 'startup.total_ms',
    'Startup.Total_MS': 'startup.total_ms',
    startupTotalMs: 'startup.total_ms',
    'startup.total_ms ': 'startup.total_ms',
    first_frame_ms: 'startup.first_frame_ms',
    'scroling.jank_rate': 'scrolling.jank_rate_pct',
    'shop.cart_item': 'shop.cart_items',
    'shop.chekout_ms': 'shop.checkout_ms',
  };
  for (const [key, nearest] of Object.entries(meant)) t.equal(nearestTo(KNOWN, key), nearest, key);
});

t.test('a key that is like none is custom, unless nothing would be compared', async (t) => {
  t.equal(nearestTo(), undefined);
  t.equal(nearestTo('shop.cart_items', 'shop.checkout_ms', 'my.own', 'startup.custom_thing', ''), undefined);
  t.equal(nearestTo('fps', 'my.own'), 'scrolling.avg_fps');
  t.type(nearestTo(''), 'string');
});

t.test('no slip of one letter in a standard key gets through', async (t) => {
  const slips = [
    (key, at) => key.slice(0, at) + key.slice(at + 1),
    (key, at, letter) => key.slice(0, at) + letter + key.slice(at),
    (key, at, letter) => key.slice(0, at) + letter + key.slice(at + 1),
    (key, at) => key.slice(0, at) + key.charAt(at + 1) + key[at] + key.slice(at + 2),
  ];
  const choices = [[...STANDARD_METRICS.keys()], slips, [...'aemst5_.']].map((all) =>
    fc.constantFrom(...all),
  );
  const { failed, counterexample } = fc.check(
    fc.property(...choices, fc.nat(), (key, slip, letter, place) => {
      const typed = slip(key, place % key.length, letter);
      return STANDARD_METRICS.has(typed) || nearestTo(KNOWN, typed) !== undefined;
    }),
    { seed: 1, numRuns: 300 },
  );
  t.notOk(failed, String(counterexample));
});
