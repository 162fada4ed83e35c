// Games, Flutter and SurfaceViews, measured by the buffers that they queue.
import fc from 'fast-check';
import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { near } from '../support/numbers.js';
import { readData, realData } from '../support/real-data.js';
import { APP } from '../support/scenes.js';
import {
  appTrace,
  idleCallbacks,
  queueBuffers,
  REFRESH_MS,
  swap,
  unityGame,
} from '../support/surface-scenes.js';
import { times } from '../support/system-events.js';
import t from '../support/tap.js';

const engine = await sharedEngine();
const PACING = 'frame_pacing_analysis';
const skillsOn = (build) => engine.skillsOn(appTrace(build));
const pacingOf = (run) => rowsOf(run, 'pacing')[0];
const steady = (count, gap) => Array(count).fill(gap);

t.test('a game at 30 fps, whose callbacks at 60 Hz draw nothing', async (t) => {
  const run = await skillsOn((app) => {
    idleCallbacks(app, 120);
    queueBuffers(app.thread('UnityMain'), steady(59, 1000 / 30));
  });
  const scrolling = await run('scrolling_analysis');
  t.match(scrolling.summary, '0 of 60 frames janky (0.0%), at 30.0 fps against a target of 30.');
  t.match(metricOf(scrolling, 'scrolling.frame_cpu_p50_ms'), {
    value: null,
    missingReason: /surface of its own/,
  });
  t.hasStrict(pacingOf(await run(PACING)), { thread: 'UnityMain', kind: 'game', frames: 60, long_frames: 0 });

  const wanted = await run(PACING, { target_fps: 60 });
  t.equal(pacingOf(wanted).long_frames, 59);
  t.match(findingOf(wanted, 'below_target').message, 'takes 33.3 ms, where 60 fps allows 16.7');
});

t.test('an older Flutter, with a thread called 1.gpu and no slices of its own', async (t) => {
  const run = await skillsOn((app) => {
    idleCallbacks(app, 60);
    queueBuffers(app.thread('1.gpu'), steady(59, REFRESH_MS));
  });
  t.match((await run('rendering_pipeline_detection')).summary, 'FLUTTER_SURFACEVIEW_SKIA');
  t.equal(metricOf(await run('flutter_scrolling_analysis'), 'flutter.frame_count').value, 60);
  t.match((await run('scrolling_analysis')).summary, /0 of 60 frames janky.*Flutter's thread 1\.gpu/);
});

t.test("a real Flutter app, against its raster thread's queueBuffer slices", realData, async (t) => {
  const id = await engine.load(readData('traces/flashlight-atrace-long.txt'));
  const rows = await engine.rows(
    id,
    `SELECT (ts + dur) / 1e6 FROM slice JOIN thread_track ON thread_track.id = track_id JOIN thread USING (utid)
     WHERE slice.name = 'queueBuffer' AND thread.name = '1.raster' ORDER BY ts`,
  );
  const buffers = rows.flat();
  const gaps = buffers.slice(1).map((ms, index) => ms - buffers[index]);
  const long = gaps.filter((gap) => gap > 1.5 * REFRESH_MS).length;
  const pacing = pacingOf(await engine.run(PACING, id));
  t.hasStrict(pacing, { package: 'com.gskinner.flutter.wonders', frames: buffers.length, long_frames: long });
  near(t, pacing.fps, (1000 * gaps.length) / (buffers.at(-1) - buffers[0]));
  near(t, pacing.max_ms, Math.max(...gaps));
  t.match((await engine.run('scrolling_analysis', id)).summary, `${long} of ${buffers.length} frames janky`);
});

t.test('the target is found, and just the skipped frames are long, whatever the jitter', async (t) => {
  const frame = fc.record({ jitter: fc.integer({ min: -10, max: 10 }), luck: fc.nat(19) });
  const rate = fc.constantFrom(20, 24, 30, 40, 45, 60, 90, 120);
  await fc.assert(
    fc.asyncProperty(rate, fc.array(frame, { minLength: 60, maxLength: 60 }), async (fps, frames) => {
      const skips = frames.map(({ luck }, index) => luck === 0 && index % 4 === 0);
      const gaps = frames.map(({ jitter }, index) => (1000 / fps) * (1 + skips[index] + jitter / 600));
      const { target, long_frames } = pacingOf(await engine.analyse(PACING, unityGame(gaps)));
      t.strictSame([target, long_frames], [String(fps), skips.filter(Boolean).length]);
    }),
    { seed: 19, numRuns: 8 },
  );
});

t.test('a rate that wanders falls short of the next usual one', async (t) => {
  const run = await engine.analyse(PACING, unityGame(times(60, (index) => 19 + 2 * (index % 4))));
  t.equal(pacingOf(run).target, '60');
  t.ok(findingOf(run, 'below_target'));
});

t.test('long frames are explained by the thread that feeds the one that queues', async (t) => {
  const gaps = times(60, (index) => ({ 10: 80, 40: 120 })[index] ?? REFRESH_MS);
  const id = await engine.load(unityGame(gaps, 'GC.Collect'));
  const run = await engine.run(PACING, id);
  const frames = rowsOf(run, 'long_frames');
  t.match(frames, [
    { frame_id: 42, dur: 120e6, part_ms: 100, slice: 'GC.Collect', thread: 'UnityMain' },
    { frame_id: 12, dur: 80e6, part_ms: 60 },
  ]);
  t.match(findingOf(run, 'long_frames').suggestions, [/Allocate less/]);
  t.strictSame(
    await engine.rows(
      id,
      `SELECT name, ts + dur - ${frames[0].ts} FROM slice WHERE id = ${frames[0].slice_id}`,
    ),
    [['queueBuffer', 120e6]],
  );
  t.match(
    (await engine.run('jank_frame_detail', id, { frame_id: 12 })).summary,
    /took 80\.0 ms.*GC\.Collect/,
  );
});

t.test('with BLAST each buffer counts once, and for its own queue', async (t) => {
  const run = await skillsOn((app) => {
    const thread = app.thread('GLThread 7');
    const queue = (layer, at) =>
      thread
        .slice('queueBuffer', at, 1)
        .slice('queueBuffer', at + 0.1, 0.8)
        .slice(`${layer}: 2`, at + 0.2, 0.1);
    times(40, (index) => queue('Map', index * REFRESH_MS));
    times(20, (index) => queue('Preview', 5 + 2 * index * REFRESH_MS));
  });
  const result = await run(PACING);
  t.match(rowsOf(result, 'surfaces'), [
    { layer: 'Map', buffers: 40 },
    { layer: 'Preview', buffers: 20 },
  ]);
  t.hasStrict(pacingOf(result), { frames: 40, target: '60', long_frames: 0 });
});

t.test('a pause with nothing to draw is a rest, and one with work is a long frame', async (t) => {
  const gaps = [...steady(20, REFRESH_MS), 400, ...steady(20, REFRESH_MS)];
  const pausing = async (work) => {
    const run = await skillsOn((app) => {
      const thread = app.thread('GLThread 7');
      const ends = queueBuffers(thread, gaps);
      if (work) thread.slice(work, ends[20] + 1, 390);
    });
    return pacingOf(await run(PACING));
  };
  t.hasStrict(await pausing(), { rests: 1, long_frames: 0 });
  t.hasStrict(await pausing('loadTiles'), { rests: 0, long_frames: 1 });
});

t.test('Flutter is not janky for animating at 20 fps, unless it is busy meanwhile', async (t) => {
  const jankOf = async (buildMs, mainMs) => {
    const run = await skillsOn((app) => {
      const [ui, raster] = [app.thread('1.ui'), app.thread('1.raster')];
      for (const end of queueBuffers(raster, steady(39, 50), 60)) {
        ui.slice('Animator::BeginFrame', end - 2 - buildMs, buildMs);
        app.main.slice('onMethodCall', end - 48, mainMs);
      }
    });
    return metricOf(await run('scrolling_analysis'), 'scrolling.jank_count').value;
  };
  t.strictSame([await jankOf(2, 1), await jankOf(40, 1), await jankOf(2, 40)], [0, 39, 39]);
});

t.test('a display that changes its rate is not headlined with one', async (t) => {
  const run = await skillsOn((app, trace) => {
    const raster = app.thread('1.raster');
    times(70, (beat) => {
      const at = REFRESH_MS * (beat < 30 ? beat / 2 : beat - 15);
      trace.system.main.counter('VSYNC-app', at, beat % 2);
      swap(raster, at + 5);
    });
  });
  t.match((await run('scrolling_analysis')).summary, /0 of 70 frames janky.*a target of 60 to 120\./);
  t.match((await run(PACING)).summary, 'a target of 60 to 120,');
  t.match((await run('flutter_scrolling_analysis')).summary, 'their budget of 8.3 to 16.7 ms');
});

t.test("views beside a surface: a game's frames stand for the app, and a video's do not", async (t) => {
  const beside = (thread) =>
    skillsOn((app) => {
      times(120, (index) => app.frame({ start: index * REFRESH_MS, ui: 2, draw: 2 }));
      queueBuffers(app.thread(thread), steady(59, 1000 / 30));
    });
  const framesOf = async (run) => metricOf(await run('scrolling_analysis'), 'scrolling.frame_count').value;
  const [game, video] = [await beside('UnityMain'), await beside('MediaCodec_loop')];
  t.strictSame([await framesOf(game), await framesOf(video)], [60, 120]);
  t.hasStrict(pacingOf(await video(PACING)), { package: APP, kind: 'video', frames: 60, target: '30' });
});
