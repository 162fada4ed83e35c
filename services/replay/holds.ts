// Whoever prepares or reads a preview holds its row, and keeps saying so. After a crash the hold lapses by itself.
import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import type { Database, Scope } from '../platform/db/database.js';
import type { Logger } from '../platform/logger.js';

const RENEW_MS = 10_000;

export interface Hold {
  /** The row's `holds`, with this one among them. Write it, then call `keep`. */
  added(holds?: RawBuilder<unknown>): RawBuilder<string>;
  keep(): void;
  release(): Promise<void>;
}

export const isUnheld = sql<boolean>`NOT EXISTS (SELECT FROM jsonb_each_text(holds) WHERE value::timestamptz > now())`;

export function createHold(
  { db, log }: { db: Database; log: Logger },
  scope: Scope,
  previewId: string,
): Hold {
  const name = randomUUID();
  let timer: NodeJS.Timeout | undefined;
  const added: Hold['added'] = (holds = sql`holds`) =>
    sql`${holds} || jsonb_build_object(${name}::text, now() + interval '30 seconds')`;
  const write = (holds: RawBuilder<string>): Promise<unknown> =>
    db
      .scoped(scope, (tx) =>
        tx
          .updateTable('replay_previews')
          .set({ holds })
          .where('id', '=', previewId)
          .where(sql<boolean>`jsonb_exists(holds, ${name})`)
          .execute(),
      )
      .catch((err: unknown) => log.warn({ err }, 'could not update the hold on a replay preview'));

  return {
    added,
    keep: () => void (timer = setInterval(() => void write(added()), RENEW_MS).unref()),
    async release() {
      clearInterval(timer);
      await write(sql`holds - ${name}::text`);
    },
  };
}
