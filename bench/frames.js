import { APP, timedFrame } from '../test/support/scenes.js';
import { TraceBuilder } from '../test/support/trace-builder.js';
import { distinctCopy, median, report, timed } from './measure.js';

function scroll(frames) {
  const trace = new TraceBuilder();
  const app = trace.process(APP);
  const pauses = [];
  for (let index = 0; index < frames; index++) {
    const start = index * 33 + Math.floor(index / 50) * 200;
    timedFrame(app, { id: index + 1, start, ui: index % 5 ? 5 : 22, draw: 3 });
    app.main.slice('measure', start + 1, 2);
    pauses.push({ at: start + 26, ms: 5, state: 'sleeping' });
  }
  app.main.runs(0, frames * 40, pauses);
  return trace.build();
}

/** SQLite picks its joins by guesswork, and a wrong guess is quadratic. This is where that would show. */
export async function frames({ client }) {
  console.log('scrolling_analysis on built traces, a fifth of the frames janky; the median of 3 runs');
  const timeFor = async (count) => {
    const content = scroll(count);
    const times = [];
    for (let run = 0; run < 3; run++) {
      const id = await client.upload(distinctCopy(content));
      times.push(await timed(() => client.run('scrolling_analysis', id)));
    }
    return median(times);
  };
  const [few, many] = [await timeFor(2000), await timeFor(20_000)];
  report('20,000 frames', many / 1000, 's');
  report('20,000 frames against 2,000', many / few, 'times', { atMost: 15 });
}
