// Traces of a whole visit to an app, and of each way to render, with known answers.
import { APP, coldStart, timedFrame } from './scenes.js';
import { TraceBuilder } from './trace-builder.js';

function touch(app, action, at) {
  app.main
    .slice(`dispatchInputEvent MotionEvent ACTION_${action} deviceId=4`, at, 1)
    .slice('deliverInputEvent src=0x1002', at, 0.9);
}

/** The system's animations, 300 ms each and one a second from 9 s on. */
export const ANIMATIONS = {
  screen_unlock: 'LOCKSCREEN_UNLOCK_ANIMATION',
  home_key: 'LAUNCHER_APP_CLOSE_TO_HOME',
  recents_key: 'LAUNCHER_APP_SWIPE_TO_RECENTS',
  notification: 'NOTIFICATION_SHADE_EXPAND_COLLAPSE::Expand',
  split_screen: 'SPLIT_SCREEN_ENTER',
  pip: 'PIP_TRANSITION',
  ime_show: 'IME_INSETS_SHOW_ANIMATION',
  ime_hide: 'IME_INSETS_HIDE_ANIMATION',
};

/**
 * A cold start at 0 ms; a tap at 1000, drawn at 1080; a press held from 2000 to 2700; a drag from 3000 to 3401 whose
 * frames run on to 3798, with four of the last late from binding; nothing until the animations; Back at 17 s; and the
 * screen off from 18 s, dozing from 19 s.
 */
export function visitTrace() {
  const trace = new TraceBuilder({ sdk: 34 });
  const app = trace.process(APP);
  coldStart(trace, app);
  for (const [down, up] of [
    [1000, 1060],
    [2000, 2700],
  ]) {
    touch(app, 'DOWN', down);
    touch(app, 'UP', up);
    timedFrame(app, { id: up, start: up + 10, ui: 6, draw: 4 });
  }
  touch(app, 'DOWN', 3000);
  for (let index = 0; index < 40; index++) {
    const [start, isLate] = [3010 + index * 20, index >= 30 && index < 34];
    timedFrame(app, { id: 3000 + index, start, ui: isLate ? 15 : 5, draw: 3 });
    if (isLate) app.main.slice('RV OnBindView', start + 1, 12);
    if (index < 19) touch(app, 'MOVE', start + 1);
  }
  touch(app, 'UP', 3400);
  const shell = trace.process('com.android.systemui');
  Object.values(ANIMATIONS).forEach((name, index) =>
    shell.main.asyncSlice(`J<${name}>`, 9000 + index * 1000, 300),
  );
  const keyUp = (ms, code) => trace.packet({ 8: trace.ns(ms), 112: { 5: { 3: { 5: 1, 8: code } } } });
  keyUp(9990, 3);
  keyUp(17_000, 4);
  trace.system.main
    .counter('ScreenState', 18_000, 1)
    .counter('ScreenState', 19_000, 3)
    .slice('end', 19_999, 1);
  return trace;
}

const HWUI = { main: 'Choreographer#doFrame', RenderThread: 'DrawFrame' };
const SURFACE = { layer: 'SurfaceView[%/.Main]#1' };
const TEXTURE = { ...HWUI, layer: 'SurfaceTexture-1-2-3' };
const WEB = { ...HWUI, Chrome_InProcGp: 'Task' };
const BLAST = { layer: 'QueuedBuffer - VRI[Main]#0BLAST#0' };

/** By pipeline: a slice for each thread of its app, a `layer`, and a slice of the `device`. */
export const RENDERERS = {
  ANDROID_VIEW_STANDARD_BLAST: { ...HWUI, ...BLAST },
  ANDROID_VIEW_STANDARD_LEGACY: { ...HWUI, layer: '%/%.Main#0' },
  COMPOSE_STANDARD: { ...HWUI, main: 'Recomposer:recompose' },
  ANDROID_VIEW_SOFTWARE: { main: 'drawSoftware' },
  SURFACEVIEW_BLAST: { ...SURFACE, painter: 'queueBuffer' },
  TEXTUREVIEW_STANDARD: TEXTURE,
  ANDROID_VIEW_MIXED: { ...HWUI, ...SURFACE, painter: 'queueBuffer' },
  OPENGL_ES: { GLThread: 'eglSwapBuffers' },
  VULKAN_NATIVE: { renderer: 'QueuePresentKHR' },
  WEBVIEW_GL_FUNCTOR: { ...WEB, RenderThread: 'WebViewFunctor::drawGl' },
  WEBVIEW_SURFACE_CONTROL: { ...WEB, VizWebView: 'ASurfaceTransaction_apply' },
  WEBVIEW_SURFACEVIEW_WRAPPER: { ...WEB, ...SURFACE },
  WEBVIEW_TEXTUREVIEW_CUSTOM: { ...WEB, ...TEXTURE },
  FLUTTER_SURFACEVIEW_IMPELLER: { '1.raster': 'GPURasterizer::Draw', IplrVkFenceWait: 'wait' },
  FLUTTER_SURFACEVIEW_SKIA: { '1.raster': 'GPURasterizer::Draw', '1.io': 'SkCanvas::Flush' },
  FLUTTER_TEXTUREVIEW: { ...TEXTURE, '1.raster': 'GPURasterizer::Draw' },
  CAMERA_PIPELINE: { ...HWUI, 'CameraX-core': 'open', device: 'frame capture' },
  GAME_ENGINE: { UnityMain: 'PlayerLoop', UnityGfxDeviceW: 'eglSwapBuffers' },
  RN_OLD_ARCH_HWUI: { ...HWUI, mqt_js: 'callFunction' },
  RN_NEW_ARCH_HWUI: { ...HWUI, mqt_js: 'FabricUIManager::commit' },
  RN_SKIA_RENDERER: { ...HWUI, mqt_js: 'RNSkView::draw' },
  CHROME_BROWSER_VIZ: { CrGpuMain: 'eglSwapBuffers' },
};

/** The same for features, which go beside a pipeline. */
export const FEATURES = {
  HARDWARE_BUFFER_RENDERER: { ...HWUI, worker: 'HardwareBufferRenderer::draw' },
  IMAGEREADER_PIPELINE: { ...HWUI, worker: 'ImageReader-1920x1080' },
  SURFACE_CONTROL_API: { ...HWUI, worker: 'ASurfaceTransaction_apply' },
  ANGLE_GLES_VULKAN: { GLThread: 'eglSwapBuffers', 'ANGLE-Worker': 'link' },
  VIDEO_OVERLAY_HWC: { ...HWUI, ...SURFACE, MediaCodec_loop: 'decode' },
  ANDROID_PIP_FREEFORM: { ...HWUI, device: 'J<PIP_TRANSITION>' },
  ANDROID_VIEW_MULTI_WINDOW: { windows: ['Main', 'Dialog'] },
  VARIABLE_REFRESH_RATE: { ...HWUI, counter: ['ActiveModeFPS', 60, 120] },
  SOFTWARE_COMPOSITING: { ...HWUI, counter: ['hasClientComposition', 0, 1] },
};

/** An app for each of those, which draws in a second of its own. The API level is not recorded. */
export function renderersTrace() {
  const trace = new TraceBuilder();
  trace.sdk = undefined;
  const flinger = trace.process('/system/bin/surfaceflinger');
  const apps = Object.entries({ ...RENDERERS, ...FEATURES }).map(([id, signs], index) => {
    const { layer, device, windows = [], counter, ...threads } = signs;
    const [app, at] = [trace.process(`com.example.p${index}`), index * 1000];
    Object.entries(threads).forEach(([name, slice], order) =>
      (name === 'main' ? app.main : app.thread(name)).slice(slice, at + 1 + order * 2, 3),
    );
    if (layer) app.main.counter(layer.replaceAll('%', app.name), at, 1);
    if (device) trace.system.main.asyncSlice(device, at, 5);
    if (counter) flinger.main.counter(counter[0], at, counter[1]).counter(counter[0], at + 5, counter[2]);
    for (const window of windows)
      app.timeline({ id: 1, start: at, budget: 16, duration: 9, layer: `TX - ${app.name}/${window}#1` });
    flinger.main
      .slice('commit 1', at + 16, 1)
      .slice('composite 1', at + 17, 3)
      .slice('presentAndGetReleaseFences', at + 18, 1);
    return [id, { packageName: app.name, startTs: String(trace.ns(at)), endTs: String(trace.ns(at + 900)) }];
  });
  return { trace, requests: Object.fromEntries(apps) };
}
