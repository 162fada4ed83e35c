-- Signs of how an app's pixels are made, and the pipelines that they point to. See docs/topics/scenes.md.
INCLUDE PERFETTO MODULE tracehound.compositor;
INCLUDE PERFETTO MODULE tracehound.flutter;

-- `source` is a slice in the app, one on a thread of its `own` (not the RenderThread or a binder thread), one anywhere
-- on the `device`, the name of a thread, or that of a buffer queue or layer.
CREATE PERFETTO TABLE _th_sign_patterns AS
WITH patterns(sign, source, pattern) AS (VALUES
  ('ui_frame', 'app', 'Choreographer#doFrame*'), ('hwui', 'app', 'DrawFrame*'),
  ('compose', 'app', 'Recomposer:*'), ('compose', 'app', 'AndroidOwner:draw'), ('compose', 'app', 'Compose:recompose'),
  ('software', 'app', 'drawSoftware*'), ('software', 'app', 'unlockCanvasAndPost*'), ('software', 'app', 'unlockAndPost*'),
  ('own_buffer', 'own', 'queueBuffer'), ('egl', 'own', 'eglSwapBuffers*'), ('vulkan', 'own', '*QueuePresentKHR'),
  ('blast', 'app', 'acquireNextBufferLocked*'), ('blast', 'layer', 'BufferTX - *'), ('blast', 'layer', '*BLAST*'),
  ('surface_view', 'layer', '*SurfaceView*'), ('surface_view', 'app', 'SurfaceView[[ ]*'),
  ('texture_view', 'app', 'TextureView#draw*'), ('texture_view', 'app', 'DeferredLayerUpdater*'), ('texture_view', 'layer', 'SurfaceTexture-*'),
  ('image_reader', 'layer', 'ImageReader-*'), ('image_reader', 'app', 'ImageReader-*'),
  ('hardware_buffer', 'app', 'HardwareBufferRenderer*'), ('surface_control', 'app', 'ASurfaceTransaction*'),
  ('angle', 'thread', 'ANGLE-*'), ('angle', 'app', 'ContextVk::*'),
  ('functor', 'app', 'WebViewFunctor*'), ('functor', 'app', 'DrawFn_Draw*'),
  ('webview', 'thread', 'Chrome_InProc*'), ('webview', 'thread', 'VizWebView*'),
  ('chrome', 'thread', 'CrBrowserMain'), ('chrome', 'thread', 'CrGpuMain'),
  ('flutter', 'thread', '*.raster'), ('flutter', 'thread', '[0-9]*.gpu'), ('flutter', 'app', 'GPURasterizer::Draw'),
  ('flutter_build', 'app', 'Animator::BeginFrame'), ('flutter_raster', 'app', 'GPURasterizer::Draw'),
  ('impeller', 'thread', 'IplrVk*'), ('impeller', 'app', 'impeller::*'), ('impeller', 'app', 'EntityPass::*'),
  -- The raster thread lost that name before Impeller came.
  ('skia', 'thread', '[0-9]*.gpu'), ('skia', 'own', 'SkCanvas::Flush'), ('skia', 'own', 'GrGLProgramBuilder*'), ('skia', 'own', 'GrDirectContext*'),
  ('unity', 'thread', 'UnityMain*'), ('unity', 'thread', 'UnityGfx*'), ('unreal', 'thread', 'RHIThread'), ('unreal', 'thread', 'GameThread'),
  ('godot', 'thread', 'Godot*'), ('react_native', 'thread', 'mqt_*js'),
  ('fabric', 'thread', 'mqt_v_js'), ('fabric', 'app', 'FabricUIManager*'), ('fabric', 'app', 'MountItemDispatcher*'),
  ('react_native_skia', 'app', 'RNSk*'),
  ('camera_client', 'thread', 'CameraX-*'), ('camera_client', 'app', 'CX:*'), ('camera_capture', 'device', 'frame capture'),
  ('video', 'thread', 'MediaCodec_loop*'), ('video', 'thread', 'CodecLooper'),
  ('floating', 'device', 'J<PIP_*'), ('floating', 'device', 'J<DESKTOP_MODE_*'),
  ('present', 'device', 'presentAndGetReleaseFences*'), ('present', 'device', 'HwcPresentOrValidateDisplay*')
)
SELECT * FROM patterns;

-- Each sign of how pixels are made.
CREATE PERFETTO TABLE th_pipeline_signs(
  sign STRING,               -- Its id, such as hwui, compose or surface_view.
  upid JOINID(process.id),   -- The process. A sign with none is the device's, unless it has a layer.
  utid JOINID(thread.id),    -- The thread, if it is of one.
  slice_id JOINID(slice.id), -- The slice, if it is one.
  ts TIMESTAMP,              -- When it was seen. A sign with no time holds for the whole trace.
  dur DURATION,              -- How long its slice lasted.
  name STRING,               -- The name of the slice, thread, layer or counter that shows it.
  layer STRING,              -- The layer or buffer queue, which belongs to the app that it mentions.
  is_drawing BOOL            -- Whether it shows that the process draws.
) AS
WITH
  slices AS MATERIALIZED (
    SELECT sign, source, slice.id, ts, dur, slice.name, track_id
    FROM _th_sign_patterns CROSS JOIN slice ON slice.name GLOB pattern WHERE source IN ('app', 'own', 'device')
  ),
  layers AS MATERIALIZED (
    SELECT counter_track.name, upid FROM counter_track LEFT JOIN process_counter_track USING (id)
    UNION SELECT layer_name, upid FROM actual_frame_timeline_slice
  ),
  sdk AS (SELECT max(int_value) AS level FROM metadata WHERE name = 'android_sdk_version'),
  signs(sign, upid, utid, slice_id, ts, dur, name, layer) AS (
    SELECT sign, iif(source = 'device', NULL, upid), utid, slices.id, ts, dur, slices.name, NULL
    FROM slices LEFT JOIN thread_track ON thread_track.id = track_id LEFT JOIN thread USING (utid)
    WHERE source = 'device' OR upid IS NOT NULL AND (source = 'app' OR (
      coalesce(thread.name, '') NOT GLOB '*[Bb]inder*' AND thread.name IS NOT 'RenderThread' AND utid NOT IN (SELECT utid FROM th_milestones WHERE kind = 'draw')))
    UNION ALL
    SELECT sign, upid, utid, NULL, NULL, NULL, name, NULL FROM _th_sign_patterns CROSS JOIN thread ON name GLOB pattern WHERE source = 'thread' AND upid IS NOT NULL
    UNION ALL
    SELECT sign, upid, NULL, NULL, NULL, NULL, name, name FROM layers CROSS JOIN _th_sign_patterns ON name GLOB pattern WHERE source = 'layer'
    UNION ALL
    -- Before BLAST, SurfaceFlinger counted a window's queued buffers under the window's bare name.
    SELECT 'legacy_queue', NULL, NULL, NULL, NULL, NULL, name, name FROM layers WHERE name GLOB '*.*/*#[0-9]*' AND name NOT GLOB '*TX - *' AND name NOT GLOB '*BLAST*'
    UNION ALL
    SELECT iif(level >= 31, 'blast', 'legacy_queue'), NULL, NULL, NULL, NULL, NULL, 'API level ' || level, NULL FROM sdk WHERE level IS NOT NULL
    UNION ALL
    SELECT 'timeline', upid, NULL, id, ts, dur, layer_name, NULL FROM actual_frame_timeline_slice WHERE surface_frame_token IS NOT NULL
    UNION ALL
    SELECT 'blast', upid, NULL, NULL, NULL, NULL, max(layer_name), NULL FROM actual_frame_timeline_slice WHERE layer_name GLOB 'TX - *' GROUP BY upid
    UNION ALL
    SELECT 'several_windows', upid, NULL, NULL, min(ts), NULL, max(layer_name), NULL FROM actual_frame_timeline_slice
    WHERE surface_frame_token > 0 AND layer_name NOT GLOB '*SurfaceView*' GROUP BY upid, surface_frame_token HAVING count(DISTINCT layer_name) > 1
    UNION ALL
    SELECT 'gpu_composition', NULL, NULL, NULL, ts, NULL, 'FrameTimeline', NULL FROM th_display_frames WHERE is_gpu_composed
    UNION ALL
    SELECT iif(name GLOB 'has*', 'gpu_composition', 'rate_change'), NULL, NULL, NULL, ts, NULL, name, NULL
    FROM (
      SELECT name, ts, value, lag(value) OVER (PARTITION BY track_id ORDER BY ts) AS earlier
      FROM counter_track CROSS JOIN counter ON track_id = counter_track.id WHERE name GLOB 'hasClientComposition*' OR name GLOB 'Active*FPS*'
    )
    WHERE iif(name GLOB 'has*', value > 0, value != earlier)
  )
SELECT *, sign IN ('hwui', 'timeline', 'software', 'own_buffer', 'egl', 'vulkan', 'flutter_raster', 'ui_frame', 'compose') AS is_drawing FROM signs;

-- The signs by which each pipeline is known.
CREATE PERFETTO TABLE th_pipeline_rules(
  pipeline_id STRING, -- The pipeline.
  is_feature BOOL,    -- Whether it is a feature, which is never the primary pipeline.
  confidence DOUBLE,  -- How telling the signs are. It is a rank and no probability.
  needs STRING,       -- The signs that must all be seen, with spaces between them.
  lacks STRING        -- The signs of which none may be seen.
) AS
WITH rules(pipeline_id, is_feature, confidence, needs, lacks) AS (VALUES
  ('ANDROID_VIEW_STANDARD_BLAST', 0, 0.7, 'hwui blast', ''),
  ('ANDROID_VIEW_STANDARD_BLAST', 0, 0.6, 'timeline', ''),
  ('ANDROID_VIEW_STANDARD_BLAST', 0, 0.4, 'ui_frame', 'legacy_queue'),
  ('ANDROID_VIEW_STANDARD_LEGACY', 0, 0.7, 'hwui legacy_queue', 'blast'),
  ('ANDROID_VIEW_STANDARD_LEGACY', 0, 0.4, 'ui_frame', 'blast'),
  ('ANDROID_VIEW_SOFTWARE', 0, 0.8, 'software', 'hwui'),
  ('ANDROID_VIEW_SOFTWARE', 0, 0.5, 'software', ''),
  ('COMPOSE_STANDARD', 0, 0.8, 'compose', ''),
  ('SURFACEVIEW_BLAST', 0, 0.75, 'surface_view own_buffer', ''),
  ('SURFACEVIEW_BLAST', 0, 0.55, 'surface_view', ''),
  ('TEXTUREVIEW_STANDARD', 0, 0.82, 'texture_view hwui', ''),
  ('ANDROID_VIEW_MIXED', 0, 0.83, 'surface_view own_buffer hwui', 'mostly_own'),
  ('OPENGL_ES', 0, 0.8, 'egl', ''),
  ('VULKAN_NATIVE', 0, 0.8, 'vulkan', 'angle'),
  ('WEBVIEW_GL_FUNCTOR', 0, 0.85, 'functor', ''),
  ('WEBVIEW_SURFACE_CONTROL', 0, 0.88, 'webview surface_control', ''),
  ('WEBVIEW_SURFACEVIEW_WRAPPER', 0, 0.84, 'webview surface_view', 'functor'),
  ('WEBVIEW_TEXTUREVIEW_CUSTOM', 0, 0.84, 'webview texture_view', 'functor'),
  ('CHROME_BROWSER_VIZ', 0, 0.9, 'chrome', 'webview functor'),
  ('FLUTTER_SURFACEVIEW_IMPELLER', 0, 0.92, 'flutter impeller', 'texture_view'),
  ('FLUTTER_SURFACEVIEW_IMPELLER', 0, 0.85, 'flutter vulkan', 'texture_view skia'),
  ('FLUTTER_SURFACEVIEW_SKIA', 0, 0.92, 'flutter skia', 'texture_view impeller'),
  ('FLUTTER_SURFACEVIEW_SKIA', 0, 0.84, 'flutter', 'texture_view impeller vulkan'),
  ('FLUTTER_SURFACEVIEW_IMPELLER', 0, 0.81, 'flutter', 'texture_view skia'),
  ('FLUTTER_TEXTUREVIEW', 0, 0.9, 'flutter texture_view', ''),
  ('CAMERA_PIPELINE', 0, 0.86, 'camera_client camera_capture', ''),
  ('CAMERA_PIPELINE', 0, 0.76, 'camera_capture surface_view', ''),
  ('GAME_ENGINE', 0, 0.9, 'unity', ''), ('GAME_ENGINE', 0, 0.9, 'unreal', ''), ('GAME_ENGINE', 0, 0.9, 'godot', ''),
  ('RN_OLD_ARCH_HWUI', 0, 0.85, 'react_native', 'fabric'),
  ('RN_NEW_ARCH_HWUI', 0, 0.87, 'fabric', ''),
  ('RN_SKIA_RENDERER', 0, 0.9, 'react_native_skia', ''),
  ('VARIABLE_REFRESH_RATE', 1, 0.9, 'rate_change', ''),
  ('SOFTWARE_COMPOSITING', 1, 0.9, 'gpu_composition', ''),
  ('ANDROID_VIEW_MULTI_WINDOW', 1, 0.8, 'several_windows', ''),
  ('ANDROID_PIP_FREEFORM', 1, 0.6, 'floating', ''),
  ('HARDWARE_BUFFER_RENDERER', 1, 0.8, 'hardware_buffer', ''),
  ('IMAGEREADER_PIPELINE', 1, 0.8, 'image_reader', ''),
  ('SURFACE_CONTROL_API', 1, 0.8, 'surface_control', ''),
  ('ANGLE_GLES_VULKAN', 1, 0.8, 'angle', ''),
  ('VIDEO_OVERLAY_HWC', 1, 0.6, 'video surface_view', '')
)
SELECT * FROM rules;
