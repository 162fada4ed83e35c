import { executing } from './statements.js';

export const up = executing([
  `ALTER TABLE model_usage
     ADD COLUMN cache_read_tokens bigint NOT NULL DEFAULT 0,
     ADD COLUMN cache_write_tokens bigint NOT NULL DEFAULT 0`,
]);
