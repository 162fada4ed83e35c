// What a family gives for each kind of run that it has.
import type { ReplaySession } from '../../schemas/generated/replay/replay.js';
import type { Actor } from '../access/index.js';
import type { RecordDraft } from '../analysis/records/drafts.js';
import type { Tx } from '../platform/db/database.js';
import type { Outcome } from './event-log.js';
import type { Kind, NewEvent, Run, RunEvent } from './types.js';

export interface RunContext<Event extends NewEvent = never> {
  run: Run;
  /** The run's creator, whose permissions were checked when it was created. */
  actor: Actor;
  /** Aborts on cancellation, at the deadline and at shutdown. */
  signal: AbortSignal;
  /** Appends events and does `write` in the same transaction, or throws if this attempt is no longer the run's. */
  emitAll: (events: Event[], write?: (tx: Tx) => Promise<unknown>) => Promise<void>;
  emit: (...event: Event) => Promise<void>;
  /** Does `write`, appends the events that it returns and ends the run, so that no cancel or crash comes between. */
  finish: (status: Outcome['status'], write: (tx: Tx) => Promise<Event[]>) => Promise<void>;
}

/** May run again after a crash, so it must skip what an earlier attempt wrote. */
export type RunHandler<K extends Kind> = (
  context: RunContext<NewEvent<K>>,
  input: Run<K>['input'],
) => Promise<Outcome['status']>;

/** The records of one event. They depend on no other, so a run can be read from any event on. */
export type RecordsOf<K extends Kind> = (
  event: RunEvent<K>,
) => AsyncIterable<RecordDraft> | Iterable<RecordDraft>;

export interface Replayer<K extends Kind> {
  readers: 'workspace' | 'creator';
  /** For records that name none of their own. */
  sessionOf?: (run: Run<K>) => ReplaySession;
  open: (actor: Actor, run: Run<K>, signal: AbortSignal) => RecordsOf<K> | Promise<RecordsOf<K>>;
}

export interface RunKind<K extends Kind> {
  job: RunHandler<K>;
  /** The next attempt loses next to nothing, so a process that is draining hands the run over at once. */
  isResumable?: boolean;
  /** Without it, the run cannot be replayed. */
  replay?: Replayer<K>;
}

export type Kinds = { [K in Kind]?: RunKind<K> };

export const kindOf = <K extends Kind>(kinds: Kinds, run: Run<K>): RunKind<K> | undefined => kinds[run.kind];
