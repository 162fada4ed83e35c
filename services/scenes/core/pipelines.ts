/** Threads that several pipelines share: what each does, and the slice that shows it. */
export const THREADS = {
  main: [
    'main',
    'Handles input, runs animations, lays out and records what to draw.',
    'Choreographer#doFrame',
  ],
  render: [
    'RenderThread',
    "Turns the recorded drawing into GPU commands and queues the window's buffer.",
    'DrawFrame',
  ],
  producer: ['producer', 'A thread of the app that fills and queues buffers at its own pace.', 'queueBuffer'],
  flutterUi: [
    '1.ui',
    'Runs Dart: builds, lays out and paints widgets into a layer tree.',
    'Animator::BeginFrame',
  ],
  flutterRaster: [
    '1.raster',
    'Draws the layer tree with the GPU and queues the buffer.',
    'GPURasterizer::Draw',
  ],
  webGpu: ['Chrome_InProcGp', "Rasterises the page's tiles inside the app's process."],
  js: ['mqt_js', 'Runs React and works out what changed.'],
  codec: ['MediaCodec_loop', 'Passes decoded pictures on to the surface with their display times.'],
  flinger: [
    'surfaceflinger',
    'Latches the newest buffer of each layer and has the display combine them.',
    'composite',
  ],
} as const satisfies Record<string, readonly [thread: string, responsibility: string, traceTag?: string]>;

export interface Pipeline {
  renderingType: string;
  title: string;
  summary: string;
  /** From the app to the compositor. */
  stages: string[];
  threads: (keyof typeof THREADS)[];
  /** Besides those of its threads. */
  slices?: string[];
}

const views = { threads: ['main', 'render'] } satisfies Partial<Pipeline>;
const flutter = {
  renderingType: 'S10_FLUTTER',
  threads: ['flutterUi', 'flutterRaster'],
} satisfies Partial<Pipeline>;
const webView = {
  renderingType: 'S09_WEBVIEW',
  threads: ['main', 'webGpu', 'render'],
} satisfies Partial<Pipeline>;
const react = {
  renderingType: 'S14_REACT_NATIVE',
  threads: ['js', 'main', 'render'],
} satisfies Partial<Pipeline>;

export const PIPELINES: Record<string, Pipeline> = {
  VARIABLE_REFRESH_RATE: {
    renderingType: 'S01_OVERVIEW',
    title: 'Changing refresh rate',
    summary:
      "The display changes its rate to suit what is on screen, and a frame's budget changes with it. Judge each frame by its own deadline, not by 16.7 ms.",
    stages: ['Layers vote for a rate', 'The scheduler picks a mode', 'Vsync changes pace'],
    threads: [],
    slices: ['VSYNC-app'],
  },
  SOFTWARE_COMPOSITING: {
    renderingType: 'S01_OVERVIEW',
    title: 'Composition by SurfaceFlinger itself',
    summary:
      'The display hardware could not take every layer, so SurfaceFlinger drew some into one buffer first. That competes with the app for the GPU. Blur, rounded corners and many layers are the usual causes.',
    stages: ['The composer declines layers', 'RenderEngine draws them', 'One combined buffer'],
    threads: [],
    slices: ['composeSurfaces', 'drawLayers'],
  },
  ANDROID_VIEW_STANDARD_BLAST: {
    ...views,
    renderingType: 'S02_AOSP_STANDARD',
    title: 'Views with BLAST',
    summary:
      "The main thread records a frame and the RenderThread draws it. The buffer queue lives in the app, which sends each buffer to SurfaceFlinger in a transaction, together with the window's geometry. A long doFrame is the app's own work; a long dequeueBuffer means that the screen has not given a buffer back.",
    stages: ['Measure, lay out, record', 'RenderThread draws', 'BLAST transaction'],
    slices: ['traversal', 'dequeueBuffer', 'queueBuffer'],
  },
  ANDROID_VIEW_STANDARD_LEGACY: {
    ...views,
    renderingType: 'S02_AOSP_STANDARD',
    title: 'Views before BLAST',
    summary:
      'The main thread records a frame and the RenderThread draws it. Up to Android 11 the buffer queue lives in SurfaceFlinger, so taking and queueing a buffer are binder calls, and a busy compositor shows as a wait in the app.',
    stages: ['Measure, lay out, record', 'RenderThread draws', 'queueBuffer over binder'],
    slices: ['traversal', 'dequeueBuffer', 'queueBuffer'],
  },
  COMPOSE_STANDARD: {
    ...views,
    renderingType: 'S02_AOSP_STANDARD',
    title: 'Jetpack Compose',
    summary:
      'Compose runs again the functions whose state changed, then lays out and draws inside one View. From the RenderThread on it is the usual path. Look first for long recompositions, and for lazy lists that compose items in the middle of a frame.',
    stages: ['Recompose', 'Lay out and record', 'RenderThread draws'],
    slices: ['Recomposer:recompose', 'Compose:applyChanges', 'AndroidOwner:measureAndLayout'],
  },
  SURFACEVIEW_BLAST: {
    renderingType: 'S03_SURFACEVIEW',
    title: 'SurfaceView',
    summary:
      "The content has a layer of its own, seen through a hole in the window. Its producer does not wait for the main thread, so the window's frame times say nothing of it: measure the gaps between its buffers.",
    stages: ['The producer draws', 'A buffer queue of its own', 'A separate layer'],
    threads: ['producer', 'main'],
    slices: ['dequeueBuffer'],
  },
  TEXTUREVIEW_STANDARD: {
    renderingType: 'S04_TEXTUREVIEW',
    title: 'TextureView',
    summary:
      "The producer's buffers return to the app as a texture, which the RenderThread draws into the window. The content can be moved and faded like any View, at the price of a GPU pass and of stalling whenever the main thread does.",
    stages: ['The producer draws', 'SurfaceTexture', 'RenderThread samples it'],
    threads: ['producer', 'main', 'render'],
    slices: ['acquireBuffer'],
  },
  ANDROID_VIEW_MIXED: {
    renderingType: 'S05_MIXED_RENDERING',
    title: 'Views beside a surface',
    summary:
      'The window and a SurfaceView both keep drawing, each at its own pace, and meet only in the compositor. Either can be late alone, so first find out which layer stuttered.',
    stages: ['Views and a producer draw apart', 'Two buffer queues', 'Two layers'],
    threads: ['main', 'render', 'producer'],
  },
  ANDROID_VIEW_MULTI_WINDOW: {
    ...views,
    renderingType: 'S06_MULTI_WINDOW',
    title: 'Several windows in one process',
    summary:
      'A dialog or popup is another window, but shares the main thread and the RenderThread. The windows are drawn one after another within one budget.',
    stages: ['A traversal for each window', 'A draw for each window', 'A layer for each window'],
    slices: ['traversal'],
  },
  ANDROID_PIP_FREEFORM: {
    ...views,
    renderingType: 'S06_MULTI_WINDOW',
    title: 'Picture in picture and free-form windows',
    summary:
      'The system moves and scales the window while the app goes on drawing. A resize needs a new layout and new buffers, and the old picture is stretched until they arrive.',
    stages: ['The shell sets new bounds', 'The app lays out again', 'A buffer of the new size'],
    slices: ['relayoutWindow'],
  },
  ANDROID_VIEW_SOFTWARE: {
    renderingType: 'S07_SOFTWARE_OFFSCREEN',
    title: 'Software drawing',
    summary:
      'The CPU writes pixels straight into a locked buffer, with no RenderThread. The cost grows with the area that is redrawn, and falls on the thread that draws.',
    stages: ['Lock a buffer', 'The CPU paints', 'Unlock and post'],
    threads: ['main'],
    slices: ['drawSoftware', 'unlockAndPost'],
  },
  HARDWARE_BUFFER_RENDERER: {
    renderingType: 'S07_SOFTWARE_OFFSCREEN',
    title: 'HardwareBufferRenderer',
    summary:
      'The RenderThread draws into a buffer that the app owns. There is no queue, so the app itself must wait for the fence and decide when the buffer is shown and reused.',
    stages: ['Record a RenderNode', 'Draw into a HardwareBuffer', 'The app submits it'],
    threads: ['render'],
  },
  IMAGEREADER_PIPELINE: {
    renderingType: 'S07_SOFTWARE_OFFSCREEN',
    title: 'ImageReader',
    summary:
      'The app consumes the buffers itself, to analyse, encode or show them. An image that is not closed keeps its buffer, and once all are kept the producer stops.',
    stages: ['The producer draws', 'ImageReader hands over an image', 'The app uses and closes it'],
    threads: ['producer'],
    slices: ['acquireBuffer', 'releaseBuffer'],
  },
  SURFACE_CONTROL_API: {
    renderingType: 'S07_SOFTWARE_OFFSCREEN',
    title: 'SurfaceControl transactions',
    summary:
      'The app builds its own layers and changes several at once in a transaction. It also takes on pacing and fences, which a buffer queue would have handled.',
    stages: ['Fill a buffer', 'Set it on a layer', 'Apply the transaction'],
    threads: ['producer'],
    slices: ['ASurfaceTransaction'],
  },
  OPENGL_ES: {
    renderingType: 'S08_NATIVE_GRAPHICS',
    title: 'OpenGL ES',
    summary:
      'A thread of the app issues GL calls and swaps buffers. A long swap is usually a wait for the GPU or for a free buffer, and is normal for a loop that runs ahead of the display.',
    stages: ['GL calls', 'eglSwapBuffers', 'Buffer queue'],
    threads: ['producer'],
    slices: ['eglSwapBuffers', 'dequeueBuffer'],
  },
  VULKAN_NATIVE: {
    renderingType: 'S08_NATIVE_GRAPHICS',
    title: 'Vulkan',
    summary:
      'The app takes a swapchain image, submits commands and presents. The swapchain is a buffer queue underneath, so a wait to acquire means that the app is ahead of the GPU or the display.',
    stages: ['Acquire an image', 'Submit commands', 'Present'],
    threads: ['producer'],
    slices: ['AcquireNextImageKHR', 'QueueSubmit', 'QueuePresentKHR'],
  },
  ANGLE_GLES_VULKAN: {
    renderingType: 'S08_NATIVE_GRAPHICS',
    title: 'OpenGL ES through ANGLE',
    summary:
      'GL calls are translated to Vulkan, so the trace shows both. The first use of a new combination of shader and state builds a pipeline, which can stall a frame.',
    stages: ['GL calls', 'ANGLE translates', 'Vulkan presents'],
    threads: ['producer'],
    slices: ['eglSwapBuffers', 'QueuePresentKHR'],
  },
  WEBVIEW_GL_FUNCTOR: {
    ...webView,
    title: 'WebView inside the window',
    summary:
      "The page is prepared in another process, and drawn by a callback in the middle of the app's own draw. A heavy page therefore lengthens DrawFrame.",
    stages: [
      'The renderer lays out the page',
      'The functor draws on the RenderThread',
      "The window's buffer",
    ],
    slices: ['WebViewFunctor', 'DrawFn_Draw'],
  },
  WEBVIEW_SURFACE_CONTROL: {
    ...webView,
    title: 'WebView with overlays',
    summary:
      "WebView gives some content, most often video, a layer of its own. That content updates without a redraw of the app's window.",
    stages: [
      'The renderer lays out the page',
      'Content is promoted to an overlay',
      'SurfaceControl transaction',
    ],
    slices: ['ASurfaceTransaction'],
  },
  WEBVIEW_SURFACEVIEW_WRAPPER: {
    ...webView,
    title: 'Web content in a SurfaceView',
    summary:
      "The web engine draws into a surface that the app hosts, as for full-screen video. Its frames bypass the RenderThread, so look at that surface's buffers.",
    stages: ['The web engine draws', "The SurfaceView's queue", 'A separate layer'],
    slices: ['queueBuffer'],
  },
  WEBVIEW_TEXTUREVIEW_CUSTOM: {
    ...webView,
    title: 'Web content in a TextureView',
    summary:
      'A bundled web engine draws into a texture, which the app draws again into its window. A frame has to be on time in both.',
    stages: ['The web engine draws', 'SurfaceTexture', 'RenderThread samples it'],
    slices: ['queueBuffer', 'acquireBuffer'],
  },
  FLUTTER_SURFACEVIEW_IMPELLER: {
    ...flutter,
    title: 'Flutter with Impeller',
    summary:
      "Flutter builds a frame on one thread and rasterises it on another, into a surface of its own. Impeller's shaders are compiled with the engine, so a slow raster points to blurs, saved layers or large uploads.",
    stages: ['Build, lay out, paint', 'Impeller rasterises', "The SurfaceView's queue"],
    slices: ['queueBuffer'],
  },
  FLUTTER_SURFACEVIEW_SKIA: {
    ...flutter,
    title: 'Flutter with Skia',
    summary:
      'Flutter builds a frame on one thread and rasterises it on another, into a surface of its own. Skia compiles a shader when it is first needed, so an animation may stutter only the first time.',
    stages: ['Build, lay out, paint', 'Skia rasterises', "The SurfaceView's queue"],
    slices: ['eglSwapBuffers', 'queueBuffer'],
  },
  FLUTTER_TEXTUREVIEW: {
    ...flutter,
    title: 'Flutter in a TextureView',
    summary:
      "Flutter's frames become a texture in the host's window, which allows transparency and mixing with Views. Each then also needs a frame of the host, and waits for its main thread.",
    stages: ['Build, lay out, paint', 'Rasterise into a SurfaceTexture', 'RenderThread samples it'],
    threads: [...flutter.threads, ...views.threads],
  },
  CAMERA_PIPELINE: {
    renderingType: 'S11_CAMERA',
    title: 'Camera preview',
    summary:
      "The camera fills the buffers, at the sensor's pace, and the app only says where they go. A slow consumer of any one stream can hold up the preview too.",
    stages: ['Capture request', 'The camera HAL fills buffers', 'The preview surface'],
    threads: ['main'],
    slices: ['frame capture', 'queueBuffer'],
  },
  VIDEO_OVERLAY_HWC: {
    renderingType: 'S12_VIDEO_OVERLAY_HWC',
    title: 'Video on a layer of its own',
    summary:
      "Decoded pictures go to a SurfaceView, which the display hardware can show with no GPU work. Uneven motion comes from late decoding, or from a refresh rate that is no multiple of the video's.",
    stages: ['Decode', 'Queue with a display time', 'A hardware plane'],
    threads: ['codec'],
    slices: ['queueBuffer'],
  },
  GAME_ENGINE: {
    renderingType: 'S13_GAME',
    title: 'Game engine',
    summary:
      'The engine runs its own loop, and usually simulates one frame while it renders the last. The slowest of simulation, rendering and the GPU sets the rate. Even gaps between buffers matter more than their average.',
    stages: ['Simulate', 'Issue draw calls', 'Swap or present'],
    threads: ['producer'],
    slices: ['eglSwapBuffers', 'QueuePresentKHR'],
  },
  RN_OLD_ARCH_HWUI: {
    ...react,
    title: 'React Native with the bridge',
    summary:
      'JavaScript sends batches of changes over an asynchronous bridge, and ordinary Views draw them. A busy JavaScript thread leaves content stale or blank while every frame is on time.',
    stages: ['React renders', 'The bridge and Yoga layout', 'Views update', 'RenderThread draws'],
  },
  RN_NEW_ARCH_HWUI: {
    ...react,
    title: 'React Native with Fabric',
    summary:
      'React commits a tree in C++, and the main thread mounts its differences as Views. A large mount makes a long frame; slow JavaScript makes a late update.',
    stages: ['React renders', 'Fabric commits', 'Mount on the main thread', 'RenderThread draws'],
    slices: ['MountItemDispatcher'],
  },
  RN_SKIA_RENDERER: {
    ...react,
    title: 'React Native Skia',
    summary:
      "A canvas is drawn by the library's own copy of Skia, into a surface or texture among the Views. Its cost lies outside the RenderThread's draw.",
    stages: ['React describes a picture', 'Skia draws it', 'A surface or texture'],
    slices: ['queueBuffer'],
  },
  CHROME_BROWSER_VIZ: {
    renderingType: 'S16_CHROMIUM_BROWSER',
    title: 'Chromium browser',
    summary:
      "Each page's process submits frames to Viz, in the GPU process, which combines them with the browser's own and presents. Scrolling can stay smooth while a page's main thread is blocked.",
    stages: ['The renderer paints', 'Its compositor submits', 'Viz draws and swaps'],
    threads: ['main', 'producer'],
    slices: ['Display::DrawAndSwap'],
  },
};
