import { EventEmitter } from 'node:events';
import { sql, type RawBuilder } from 'kysely';
import type { Db } from 'pg-boss';
import type { Tx } from './db/database.js';

const CHANNEL = 'tracehound';

/** Postgres refuses a message of 8000 bytes, and the topic is part of it. */
export const MAX_NEWS_BYTES = 7500;

/** Postgres's NOTIFY. A wake-up can be lost, so nothing may depend on one alone. */
export interface Topics {
  /** Wakes the topic's subscribers in every process, once `tx` commits. */
  notify(tx: Tx, topic: string, news?: string): Promise<void>;
  /** The same as an expression, to spare a statement. */
  notice(topic: string): RawBuilder<unknown>;
  /** As `notify`, at once. Never call it inside a transaction. */
  publish(topic: string, news?: string): Promise<void>;
  /** After a lost connection, every subscriber is woken with no news. */
  subscribe(topic: string, wake: (news?: string) => void): () => void;
}

const messageOf = (topic: string, news?: string): string => (news ? `${topic} ${news}` : topic);

const notice = (topic: string, news?: string): RawBuilder<unknown> =>
  sql`pg_notify(${CHANNEL}, ${messageOf(topic, news)})`;

export async function listenToTopics(db: Db): Promise<Topics & { close(): Promise<void> }> {
  const topics = new EventEmitter().setMaxListeners(0);
  const wakeAll = (): void => topics.eventNames().forEach((topic) => topics.emit(topic));
  const wake = (message: string): void => {
    const [topic = '', news] = message.split(/ (.*)/s);
    topics.emit(topic, news);
  };
  const listener = await db.listen?.(CHANNEL, wake, wakeAll);

  return {
    notice,

    async notify(tx, topic, news) {
      await sql`SELECT ${notice(topic, news)}`.execute(tx);
    },

    async publish(topic, news) {
      await db.executeSql('SELECT pg_notify($1, $2)', [CHANNEL, messageOf(topic, news)]);
    },

    subscribe(topic, wake) {
      topics.on(topic, wake);
      return () => topics.off(topic, wake);
    },

    close: async () => listener?.close(),
  };
}
