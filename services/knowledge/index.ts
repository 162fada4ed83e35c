export { createKnowledge, type Knowledge } from './knowledge.js';
export type { Caller } from './picker.js';
export type { SourceSelection } from './selection.js';
