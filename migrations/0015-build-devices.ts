import { executing } from './statements.js';

const STATEMENTS = [
  `ALTER TABLE builds ALTER COLUMN device TYPE text[] USING ARRAY[device]`,
  `ALTER TABLE builds RENAME COLUMN device TO devices`,
];

export const up = executing(STATEMENTS);
