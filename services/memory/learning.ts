import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import type { MemoryStatus } from '../../schemas/generated/memory.js';
import type { Actor } from '../access/index.js';
import { distinct } from '../platform/collections.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { sha256 } from '../platform/hash.js';
import { termsOf } from './terms.js';

const MAX_ENTRIES = 2000;
const MAX_INSIGHT = 2000;
const MAX_TAGS = 50;
const MAX_RECALLED = 5;
/** A shared word counts 1 and a shared tag this much, which is also what makes an entry relevant. */
const RELEVANT = 2;

export const RECALLABLE: MemoryStatus[] = ['provisional', 'confirmed'];

export interface Lesson {
  projectKey?: string;
  tags: string[];
  insight: string;
  confidence: number;
  evidence?: unknown;
}

export interface Cue {
  projectKey?: string;
  text: string;
  /** Stands in for a missing `projectKey`. It may be slow, so it is called only if some entry bears on the text. */
  findProjects?: () => Promise<string[]>;
}

export interface Recollection {
  entryId: string;
  insight: string;
}

/** A key comes from a trace, so it may hold what a text column cannot. */
const projectHash = (projectKey = ''): string => sha256(projectKey);

async function relevantTo(
  tx: Tx,
  text: string,
  projects: (string | undefined)[] | 'any',
): Promise<Recollection[]> {
  const sharedWith = (column: string): RawBuilder<number> =>
    sql`(SELECT count(*) FROM unnest(${sql.ref(column)}) AS term WHERE term IN (SELECT term FROM asked))`;
  const relevance = sql<number>`${sharedWith('insight_terms')} + ${sql.lit(RELEVANT)} * ${sharedWith('tag_terms')}`;
  const rows = await tx
    .with('asked', (query) => query.selectNoFrom(sql<string>`unnest(${termsOf(text)})`.as('term')))
    .selectFrom('memory_entries')
    .select(['id', 'body'])
    .where('status', 'in', RECALLABLE)
    .where((row) =>
      projects === 'any'
        ? row.lit(true)
        : row.or([
            row('scope', '=', 'world'),
            row(
              'project_hash',
              'in',
              projects.map((key) => projectHash(key)),
            ),
          ]),
    )
    // A question of one word can share no more than that.
    .where(
      relevance,
      '>=',
      sql<number>`CASE (SELECT count(*) FROM asked) WHEN 1 THEN 1 ELSE ${sql.lit(RELEVANT)} END`,
    )
    .orderBy(relevance, 'desc')
    .orderBy(sql`status = 'confirmed'`, 'desc')
    .orderBy('created_at', 'desc')
    .limit(MAX_RECALLED)
    .execute();
  return rows.map(({ id, body }) => ({ entryId: id, insight: body.insight }));
}

export async function recall(
  db: Database,
  actor: Actor,
  { projectKey, text, findProjects }: Cue,
): Promise<Recollection[]> {
  const among = (projects: Parameters<typeof relevantTo>[2]) =>
    db.scoped(actor, (tx) => relevantTo(tx, text, projects));
  if (projectKey || !findProjects) return among([projectKey]);
  return (await among('any')).length === 0 ? [] : among([undefined, ...(await findProjects())]);
}

/** Withdrawn entries go first, then provisional ones, the oldest first. */
async function makeRoomFor(tx: Tx, id: string): Promise<void> {
  const surplus = tx
    .selectFrom('memory_entries')
    .select('id')
    .where('id', '<>', id)
    .orderBy(sql`CASE status WHEN 'confirmed' THEN 0 WHEN 'provisional' THEN 1 ELSE 2 END`)
    .orderBy('created_at', 'desc')
    .offset(MAX_ENTRIES - 1);
  await tx.deleteFrom('memory_entries').where('id', 'in', surplus).execute();
}

export async function remember(tx: Tx, actor: Actor, lesson: Lesson): Promise<string> {
  const { projectKey, evidence } = lesson;
  const insight = lesson.insight.trim().slice(0, MAX_INSIGHT);
  const tags = distinct(lesson.tags).slice(0, MAX_TAGS);
  const confidence = Math.min(Math.max(lesson.confidence || 0, 0), 1);
  const { id } = await tx
    .insertInto('memory_entries')
    .values({
      id: `memory-${randomUUID()}`,
      user_id: actor.userId,
      scope: 'project',
      status: 'provisional',
      project_hash: projectHash(projectKey),
      insight_hash: sha256(insight.toLowerCase().replaceAll(/\s+/g, ' ')),
      insight_terms: termsOf(insight),
      tag_terms: termsOf(tags.join(' ')),
      body: JSON.stringify({ projectKey, tags, insight, confidence, evidence }),
    })
    .onConflict((conflict) =>
      conflict.columns(['tenant_id', 'workspace_id', 'project_hash', 'insight_hash']).doUpdateSet({
        // Users may change their own mind back, but not overrule another's dispute.
        status: sql`CASE WHEN memory_entries.status = 'rejected'
                           OR (memory_entries.status <> 'confirmed' AND memory_entries.user_id = excluded.user_id)
                         THEN 'provisional' ELSE memory_entries.status END`,
      }),
    )
    .returning('id')
    .executeTakeFirstOrThrow();
  await makeRoomFor(tx, id);
  return id;
}

export async function judge(tx: Tx, entryId: string, status: MemoryStatus): Promise<void> {
  await tx.updateTable('memory_entries').set({ status }).where('id', '=', asId(entryId)).execute();
}
