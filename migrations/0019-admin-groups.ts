import { executing } from './statements.js';

export const up = executing([`ALTER TABLE users ADD COLUMN admin_groups text[] NOT NULL DEFAULT '{}'`]);
