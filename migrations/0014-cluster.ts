import { executing } from './statements.js';

const STATEMENTS = [
  // For what belongs to no tenant. The tenants' role cannot use this schema.
  `CREATE SCHEMA cluster`,
  // Unlogged, so that counting a request waits for no disk. A crash of the database forgets a minute's counts.
  `CREATE UNLOGGED TABLE cluster.rate_counts (
     key text PRIMARY KEY,
     hits integer NOT NULL,
     ends_at timestamptz NOT NULL
   )`,
];

export const up = executing(STATEMENTS);
