// Launches in which the obvious reading is wrong. Times are in milliseconds.
import { ask } from './agent.js';
import { runBatch } from './runs.js';
import { APP, launchTrace } from './scenes.js';
import { TraceBuilder } from './trace-builder.js';

/** A splash activity is drawn at 130 ms, and starts the main one at 500. That is drawn at 600, and fully at 900. */
export const splashTrace = (options, change = () => {}) =>
  launchTrace(options, (scene) => {
    const { trace, app } = scene;
    trace.launch({ app, start: 500, duration: 110, type: 'warm' });
    app.main
      .slice('activityStart', 510, 40)
      .slice('activityResume', 555, 10)
      .slice(`reportFullyDrawn() for ${APP}/.HomeActivity`, 880, 1);
    app.frame({ id: 8, start: 570, ui: 15, draw: 15 }).frame({ id: 9, start: 890, ui: 5, draw: 5 });
    change(scene);
  });

/** A cold start with initial display at 380 ms. Another user's copy of the app ends a frame at 22 ms, and every 20 after. */
export function secondUserTrace(change = () => {}) {
  const trace = new TraceBuilder();
  const [copy, app] = [trace.process(APP), trace.process(APP)];
  for (let id = 0; id < 40; id++) copy.frame({ id: 100 + id, start: 20 * id - 84, ui: 3, draw: 3 });
  trace.launch({ app, start: 0, duration: 390, type: 'cold' });
  app.main.slice('bindApplication', 20, 60).slice('activityStart', 90, 30).slice('activityResume', 125, 10);
  app.frame({ id: 1, start: 350, ui: 15, draw: 15 });
  change({ trace, app, copy });
  return trace.build();
}

export const codeOf = (app) => `/data/app/~~a2V5==/${app}-c2FsdA==`;

/** What ART says, from Android 12 on, as it opens an installed app's code. */
export function opensCode(thread, at, filter, app = thread.process.name) {
  thread
    .slice(`OpenDexFilesFromOat(${codeOf(app)}/base.apk)`, at, 1)
    .slice(
      `location=${codeOf(app)}/oat/arm64/base.odex status=up-to-date filter=${filter} reason=install-dm`,
      at + 0.1,
      0.5,
    );
}

/** A launch of uncompiled code that sleeps for 35 ms, which every launch Skill has something to say about. */
export const SLEEPY_LAUNCH = launchTrace({ sdk: 34 }, ({ app }) => {
  opensCode(app.main, 21, 'verify');
  app.main.slice('warmUp', 23, 36).runs(20, 130, [{ at: 23.5, ms: 35, state: 'sleeping' }]);
});

/** Returns the runs' ids by name. The server must have no model. */
export async function runOnSleepyLaunch(server) {
  const { id: traceId } = await server.upload(SLEEPY_LAUNCH);
  const batch = async (skillId, params) => (await runBatch(server, [traceId], { skillId, params })).id;
  const at = (ms) => String(new TraceBuilder().ns(ms));
  const filters = { package: APP, startup_id: 1, start_ts: at(-1), end_ts: at(1) };
  return {
    'launch-batch': await batch('startup_analysis', { ...filters, startup_type: 'cold' }),
    'launch-detail': await batch('startup_detail', { ...filters, ts: at(50) }),
    'launch-reasons': await batch('startup_slow_reasons', filters),
    'launch-answer': (await ask(server, { traceId, query: 'Why is the launch slow?' })).runId,
  };
}
