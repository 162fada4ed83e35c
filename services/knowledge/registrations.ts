import { sql, type Selectable, type UpdateObject } from 'kysely';
import { recordAudit, type Actor } from '../access/index.js';
import type { Config } from '../platform/config.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import type { Splitter } from './core/splitter.js';

/** What the parts of this family share. */
export interface Context {
  db: Database;
  log: Logger;
  settings: Config['knowledge'];
  split: Splitter;
}

export type RegisteredSource = Selectable<Tables['knowledge_sources']>;
export type Family = 'codebase' | 'wiki';

export const WIKI = 'android_internals_wiki';
export const WIKI_LICENSE = 'CC-BY-NC-SA-4.0';
export const NOW = sql<Date>`clock_timestamp()`;

/**
 * The caller's own registrations, oldest first. Until the transaction ends none of them can switch generation or
 * lose consent, so what is read with them is read whole.
 */
export function sourcesOf(
  tx: Tx,
  actor: Actor,
  family: Family,
  ids?: string[],
  lock: 'share' | 'update' = 'share',
): Promise<RegisteredSource[]> {
  const query = tx
    .selectFrom('knowledge_sources')
    .selectAll()
    .where('user_id', '=', actor.userId)
    .where('kind', family === 'wiki' ? '=' : '<>', WIKI)
    .$if(ids !== undefined, (some) => some.where('id', '=', sql<string>`ANY (${ids?.map(asId)})`))
    .orderBy('created_at')
    .orderBy('id');
  return (lock === 'share' ? query.forShare() : query.forUpdate()).execute();
}

export const notFound = (family: Family): CodedError =>
  family === 'wiki'
    ? new CodedError(
        'knowledge_source_not_found',
        'You have no such wiki. GET /api/rag/android-internals/sources lists yours.',
      )
    : new CodedError('codebase_not_found', 'You have no such codebase. GET /api/rag/codebases lists yours.');

export async function sourceOf(
  tx: Tx,
  actor: Actor,
  family: Family,
  id: string,
  lock?: 'update',
): Promise<RegisteredSource> {
  const [source] = await sourcesOf(tx, actor, family, [id], lock);
  if (!source) throw notFound(family);
  return source;
}

export const updateSource = (
  tx: Tx,
  id: string,
  changes: UpdateObject<Tables, 'knowledge_sources'>,
): Promise<RegisteredSource> =>
  tx
    .updateTable('knowledge_sources')
    .set({ ...changes, updated_at: NOW })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();

export function requireNotDeleting(source: RegisteredSource): void {
  if (source.is_deleting)
    throw new CodedError(
      'CODEBASE_DELETING',
      'This codebase is being deleted. Repeat the DELETE to finish that, then register it again.',
    );
}

export const auditSource = (
  tx: Tx,
  actor: Actor,
  action: string,
  { id, has_consent }: RegisteredSource,
): Promise<void> =>
  recordAudit(tx, actor, { category: 'configuration', action, details: { id, sendToProvider: has_consent } });

export async function setConsent(
  tx: Tx,
  actor: Actor,
  family: Family,
  id: string,
  isGiven: boolean,
): Promise<RegisteredSource> {
  const source = await sourceOf(tx, actor, family, id, 'update');
  if (source.has_consent === isGiven) return source;
  requireNotDeleting(source);
  const changed = await updateSource(tx, source.id, { has_consent: isGiven, consent_at: NOW });
  await auditSource(tx, actor, family === 'wiki' ? 'setWikiConsent' : 'setCodebaseConsent', changed);
  return changed;
}
