// How the process that holds a run and those that help it talk: call, ask, assignment, report. Help does nothing but
// store a result where the holder will look, and the holder does whatever is not reported, so any message and any
// helper may be lost.
import type { Scope } from '../platform/db/database.js';
import type { Logger } from '../platform/logger.js';
import type { Topics } from '../platform/topics.js';

export const CALL_EVERY_MS = 500;

/** One Skill on one trace, whose result goes in the cache. */
export interface SkillChore {
  traceId: string;
  skillId: string;
  params: Record<string, unknown>;
  isPassing?: boolean;
}

/** The run's own SQL on one of its traces. The SQL may be longer than a message, so the helper reads it from the run. */
export interface QueryChore {
  traceId: string;
  ordinal: number;
}

export type Chore = SkillChore | QueryChore;

/** To every process, for as long as a run has chores that wait. */
export interface Call extends Scope {
  processId: string;
  /** Takes asks and reports. */
  topic: string;
  runId: string;
  userId: string;
  /** The most chores that one process may do at once. */
  lanes: number;
}

/** `ticket` is the topic of the assignment, which is a chore or null. */
export interface Ask {
  type: 'ask';
  ticket: string;
  /** The helper has this trace loaded. */
  lastTraceId?: string;
}

export interface Report {
  type: 'report';
  ticket: string;
  /** How long it took, if its result is now stored. */
  ms?: number;
}

export interface Link {
  /** False on the embedded database, where there is no other process. */
  isShared: boolean;
  processId: string;
  /** Another version's results have other keys in the cache, so each version has its own. */
  callTopic: string;
  send(topic: string, message: Call | Ask | Report | Chore | null): Promise<void>;
  listen<Message>(topic: string, receive: (message: Message) => void): () => void;
}

export const linkOver = (topics: Topics, log: Logger): Pick<Link, 'send' | 'listen'> => ({
  send: (topic, message) =>
    topics
      .publish(topic, JSON.stringify(message))
      .catch((err: unknown) => log.debug({ err }, 'a message between workers was lost')),
  listen: (topic, receive) => topics.subscribe(topic, (news) => news && receive(JSON.parse(news) as never)),
});
