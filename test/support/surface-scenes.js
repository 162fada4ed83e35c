// Apps that queue buffers from threads of their own. Times are in milliseconds.
import { APP } from './scenes.js';
import { times } from './system-events.js';
import { TraceBuilder } from './trace-builder.js';

export const REFRESH_MS = 1000 / 60;

/** Choreographer callbacks at 60 Hz that draw nothing. */
export const idleCallbacks = (app, count) =>
  times(count, (index) =>
    app.main
      .slice('Choreographer#doFrame', index * REFRESH_MS, 0.3)
      .slice('animation', index * REFRESH_MS + 0.05, 0.2),
  );

/** A swap of 2 ms, whose buffer has been queued at `end`. */
export const swap = (thread, end) =>
  thread.slice('eglSwapBuffersWithDamageKHR', end - 1.5, 2).slice('queueBuffer', end - 1, 1);

/** A first buffer at `start`, and another after each of `gaps`. Gives the times at which they were queued. */
export function queueBuffers(thread, gaps, start = 20) {
  const ends = [start];
  for (const gap of gaps) ends.push(ends.at(-1) + gap);
  for (const end of ends) swap(thread, end);
  return ends;
}

export function appTrace(build) {
  const trace = new TraceBuilder({ sdk: 30 });
  build(trace.process(APP), trace);
  return trace.build();
}

/** A Unity game whose main thread simulates, and whose graphics thread queues. What a gap exceeds 20 ms by is `slice`. */
export const unityGame = (gaps, slice = 'Physics.Simulate') =>
  appTrace((app) => {
    const logic = app.thread('UnityMain');
    const ends = queueBuffers(app.thread('UnityGfxDeviceW'), gaps);
    gaps.forEach((gap, index) => {
      logic.slice('PlayerLoop', ends[index] + 1, 4);
      if (gap > 20) logic.slice(slice, ends[index] + 6, gap - 20);
    });
  });
