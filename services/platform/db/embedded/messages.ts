// What the database's thread and the server's say to each other.

export type Request =
  /** One statement. That of the job queue is never refused for lack of room, since deleting needs its jobs. */
  | { kind: 'query' | 'queueQuery'; text: string; parameters: unknown[] }
  /** Any number of statements. */
  | { kind: 'script'; text: string }
  | { kind: 'housekeeping' | 'close' };

export interface Answer {
  rows: Record<string, unknown>[];
  rowCount?: number;
  /** These are still text, which crosses between threads far faster than objects do. */
  jsonColumns?: string[];
}

export type Message =
  | { kind: 'answer'; answer: Answer; needsHousekeeping: boolean }
  | { kind: 'failure'; error: { message: string }; needsHousekeeping: boolean }
  | { kind: 'notification'; channel: string; payload: string }
  | { kind: 'crash'; reason: string };
