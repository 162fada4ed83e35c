export { createEvolution } from './evolution.js';
export { createOverlays } from './overlays.js';
