// A game's traces through `tracehound gate`.
import { runCommand } from '../support/command.js';
import { REFRESH_MS, unityGame } from '../support/surface-scenes.js';
import { times } from '../support/system-events.js';
import t from '../support/tap.js';

/** Five traces, which differ by a few microseconds a frame. */
const build = (gapAt, salt) =>
  Object.fromEntries(
    times(5, (run) => [
      `game_${run}.pftrace`,
      unityGame(times(60, (index) => gapAt(index) + (run + salt) / 100)),
    ]),
  );
const cwd = t.testdir({
  before: build(() => REFRESH_MS, 0),
  same: build(() => REFRESH_MS, 0.5),
  halved: build(() => 2 * REFRESH_MS, 0),
  hitching: build((index) => (index % 6 === 3 ? 50 : REFRESH_MS), 0),
});

async function gate(candidate, ...metrics) {
  const flags = metrics.flatMap((metric) => ['--metric', metric]);
  return runCommand(['gate', 'before', candidate, ...flags], { cwd });
}

t.test('by default a game is gated on its frame times, even if it is steady at a lower rate', async (t) => {
  t.match(await gate('same'), { status: 0 });
  t.match(await gate('halved'), { status: 1, stdout: /Frame time P50.*Physics\.Simulate/s });
});

t.test('rules can name the metrics of pacing, and the gate finds the cause', async (t) => {
  t.match(await gate('hitching', 'pacing.avg_fps', 'pacing.long_frame_pct'), {
    status: 1,
    stdout: /Share of long frames.*Physics\.Simulate/s,
  });
});
