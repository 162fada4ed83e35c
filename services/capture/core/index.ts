export { MIN_SDK, type CaptureOptions } from './options.js';
export { PRESETS } from './presets.js';
export { proposeTraceConfig } from './proposal.js';
export { renderCapture, type Capture } from './render.js';
