import { executing } from './statements.js';

export const up = executing([`ALTER TABLE sign_ins ADD COLUMN key_reference text`]);
