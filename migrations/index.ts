import type { Migration } from 'kysely';
import * as traces from './0001-traces.js';

/** Forward only. A released migration is never edited. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-traces': traces,
};
