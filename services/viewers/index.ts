export { CAPABILITY_PREFIX } from './capabilities.js';
export type { Priority } from './host.js';
export type { Tunnel } from './tunnel.js';
export { createViewers, type Viewers } from './viewers.js';
