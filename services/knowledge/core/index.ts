export type { Sources } from './sources.js';
