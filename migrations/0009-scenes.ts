import { executing } from './statements.js';

export const up = executing([]);
