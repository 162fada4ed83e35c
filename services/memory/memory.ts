import type { Selectable } from 'kysely';
import type {
  MemoryEntry,
  MemoryPromotion,
  MemoryScope,
  MemoryStatus,
} from '../../schemas/generated/memory.js';
import type { Actor } from '../access/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import type { PageRequest } from '../platform/db/paging.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { judge, recall, remember, type Cue, type Lesson, type Recollection } from './learning.js';
import { pageOfPromotions, promote, type PromotionPage } from './promotions.js';

/** Insights from answers that users found helpful. They suggest where to look, and are never evidence. */
export interface Memory {
  /** The few entries that bear on a text, the best first. Needs no permission. */
  recall(actor: Actor, cue: Cue): Promise<Recollection[]>;
  /** Returns the entry's id, which is the earlier one's if the project has this insight already. */
  remember(tx: Tx, actor: Actor, lesson: Lesson): Promise<string>;
  /** Does nothing if the entry is gone. */
  judge(tx: Tx, entryId: string, status: MemoryStatus): Promise<void>;
  list(
    actor: Actor,
    filter: { scope?: MemoryScope; projectKey?: string; tag?: string },
  ): Promise<MemoryEntry[]>;
  promote(actor: Actor, entryId: string, policy: MemoryPromotion): Promise<MemoryEntry>;
  promotions(actor: Actor, page: PageRequest): Promise<PromotionPage>;
  remove(actor: Actor, entryId: string): Promise<void>;
}

const COLUMNS = ['id', 'scope', 'status', 'body', 'promotion', 'created_at'] as const;
type Row = Pick<Selectable<Tables['memory_entries']>, (typeof COLUMNS)[number]>;

const toEntry = ({ id, scope, status, body, promotion, created_at }: Row): MemoryEntry => ({
  entryId: id,
  scope,
  ...body,
  status,
  promotionPolicy: promotion ?? undefined,
  createdAt: created_at.getTime(),
});

const notFound = (): CodedError =>
  new CodedError('memory_entry_not_found', 'This workspace has no such memory entry. List /api/memory.');

export function createMemory({ db }: { db: Database }): Memory {
  return {
    remember,
    judge,
    recall: (actor, cue) => recall(db, actor, cue),
    promotions: (actor, page) => db.scoped(actor, (tx) => pageOfPromotions(tx, page)),

    async list(actor, { scope, projectKey, tag }) {
      const rows = await db.scoped(actor, (tx) =>
        tx
          .selectFrom('memory_entries')
          .select(COLUMNS)
          .where((row) => row.and({ scope }))
          .orderBy('created_at', 'desc')
          .execute(),
      );
      return rows
        .map(toEntry)
        .filter(
          (entry) => (!projectKey || entry.projectKey === projectKey) && (!tag || entry.tags.includes(tag)),
        );
    },

    promote: (actor, entryId, policy) =>
      db.scoped(actor, async (tx) => {
        const row = await tx
          .selectFrom('memory_entries')
          .select(COLUMNS)
          .where('id', '=', entryId)
          .forUpdate()
          .executeTakeFirstOrThrow(notFound);
        return promote(tx, actor, toEntry(row), policy);
      }),

    async remove(actor, entryId) {
      await db.scoped(actor, (tx) =>
        tx
          .deleteFrom('memory_entries')
          .where('id', '=', entryId)
          .returning('id')
          .executeTakeFirstOrThrow(notFound),
      );
    },
  };
}
