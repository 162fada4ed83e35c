export type { Previews, Slot } from './previews.js';
export { startReplay } from './replay.js';
