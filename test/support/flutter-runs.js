// Runs on a Flutter app's trace, whose frames release 2e5b86b did not measure.
import { runBatch } from './runs.js';
import { APP } from './scenes.js';
import { appTrace, queueBuffers, REFRESH_MS } from './surface-scenes.js';

export const FLUTTER_TRACE = appTrace((app) =>
  queueBuffers(app.thread('1.raster'), Array(9).fill(REFRESH_MS)),
);

/** Returns the runs' ids by name. */
export async function runOnFlutterApp(server) {
  const { id: traceId } = await server.upload(FLUTTER_TRACE);
  const batch = async (params) =>
    (await runBatch(server, [traceId], { skillId: 'scrolling_analysis', params })).id;
  return {
    'flutter-scroll': await batch({}),
    'flutter-range': await batch({ package: APP, start_ts: '100000000000', end_ts: '100100000000' }),
  };
}
