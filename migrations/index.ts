import type { Migration } from 'kysely';
import * as traces from './0001-traces.js';
import * as runs from './0002-runs.js';
import * as gates from './0003-gates.js';
import * as teams from './0004-teams.js';
import * as skills from './0005-skills.js';
import * as viewers from './0006-viewers.js';

/** Forward only. A released migration is never edited. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-traces': traces,
  '0002-runs': runs,
  '0003-gates': gates,
  '0004-teams': teams,
  '0005-skills': skills,
  '0006-viewers': viewers,
};
