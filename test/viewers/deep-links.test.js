import { join } from 'node:path';
import { spotOf } from '../../dist/services/analysis/evidence/spot.js';
import { describeColumns } from '../../dist/services/analysis/skills/envelope.js';
import { deepLink, frameSpot } from '../../dist/services/viewers/core/index.js';
import { runCommand } from '../support/command.js';
import { sharedEngine } from '../support/engine.js';
import { APP, timedFrame } from '../support/scenes.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const engine = await sharedEngine();
const UI = 'https://perfetto.example/ui/';

// Past 2^53, as on a phone that has been on for four months.
const trace = new TraceBuilder({ originNs: 10_000_000_000_000_001n });
const app = trace.process(APP);
app.main
  .slice('outer', 10, 100)
  .slice('inner', 10, 30)
  .slice('later', 60, 40)
  .runs(0, 300, [{ at: 70, ms: 20, state: 'sleeping' }]);
app.thread('worker').slice('elsewhere', 65, 30).slice('endless', 250);
timedFrame(app, { id: 41, start: 200, ui: 30, draw: 4 });
const traceId = await engine.load(trace.build());
const session = { query: (sql) => engine.table(traceId, sql) };

const ns = (ms) => String(trace.ns(ms));
const spot = (start, ms) => ({ ts: ns(start), dur: ms && String(Math.round(ms * 1e6)) });
const argumentsOf = ({ url }) => Object.fromEntries(new URLSearchParams(url.split('#!/viewer?')[1]));

t.test('a spot selects its slice by the exact start and length', async (t) => {
  for (const [what, given, name, start, dur] of [
    ['a rounded length', spot(10, 29.9996), 'inner', 10, 30e6],
    ['the length of its parent', spot(10, 100), 'outer', 10, 100e6],
    ['no length', spot(10), 'outer', 10, 100e6],
    ['a wait within a slice', spot(70, 20), 'later', 60, 40e6],
    ['the time between two children', spot(40, 20), 'outer', 10, 100e6],
    ['a slice that never ends', spot(250), 'endless', 250, -1],
  ]) {
    const link = await deepLink(session, UI, given);
    t.hasStrict(
      { name: link.slice.name, ...argumentsOf(link) },
      { name, ts: ns(start), dur: String(dur) },
      what,
    );
  }
});

t.test('the view is twice the spot, and stays within the trace', async (t) => {
  const viewOf = async (given) => {
    const { visStart, visEnd } = argumentsOf(await deepLink(session, UI, given));
    return [visStart, visEnd];
  };
  t.strictSame(await viewOf(spot(70, 20)), [ns(60), ns(100)]);
  t.strictSame(await viewOf(spot(10, 290)), [ns(0), ns(300)]);
  t.strictSame(argumentsOf(await deepLink(session, UI, spot(150, 10))), {
    visStart: ns(145),
    visEnd: ns(165),
  });
  t.strictSame(await deepLink(session, UI), { url: UI });
  await t.rejects(deepLink(session, UI, spot(301)), /outside this trace/);
  await t.rejects(deepLink(session, UI, { ts: '9'.repeat(19) }), /outside this trace/);
});

t.test('a frame is found by its id', async (t) => {
  t.equal((await frameSpot(session, 41)).ts, ns(200));
  await t.rejects(frameSpot(session, 42), /no frame with the id 42/);
});

t.test('a row lies where its columns say', async (t) => {
  for (const [row, expected] of [
    [{ ts: '5', dur: 7, dur_ms: 1 }, ['5', '7']],
    [{ end_ts: '9', start_ts: '5', dur_ms: 1.5 }, ['5', '1500000']],
    [{ total_ms: 9, max_ms: 2, ts: '5' }, ['5', '2000000']],
    [{ dur_ms: 9, span_ts: '5', span_dur: 7 }, ['5', '7']],
    [{ ts: '5', dur: -1 }, ['5', undefined]],
    [{ ts: null, dur: 7 }, undefined],
    [{ ts: '5 OR 1', dur: 7 }, undefined],
    [{ dur_ms: 7 }, undefined],
  ]) {
    const found = spotOf(describeColumns({}, [row]), Object.values(row));
    t.strictSame(found && [found.ts, found.dur], expected, JSON.stringify(row));
  }
});

t.test('the command refuses a spot that it cannot show', async (t) => {
  const example = join(import.meta.dirname, '../../examples/synthetic-shop.pftrace');
  for (const [options, message] of [
    [['--dur', '5'], /--dur needs --ts/],
    [['--ts', '1.5'], /whole number of nanoseconds/],
    [['--ts', '1'], /outside this trace/],
    [['--ts', '1', '--frame', '2'], /cannot be used with/],
  ]) {
    const { status, stderr } = await runCommand(['open', example, '--no-browser', ...options]);
    t.strictSame([status, message.test(stderr)], [1, true], stderr);
  }
});
