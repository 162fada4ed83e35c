// A run's row and events, typed by what its kind has declared in `RunKinds`.
import type { Selectable } from 'kysely';
import type { RunError, RunStatus } from '../../schemas/generated/runs.js';
import type { RunKinds } from '../platform/db/stored.js';
import type { Tables } from '../platform/db/tables.js';

export type Kind = keyof RunKinds;

export type Run<K extends Kind = Kind> = Omit<Selectable<Tables['runs']>, 'kind' | 'input'> & {
  kind: K;
  input: RunKinds[K]['input'];
};

export type Identity<K extends Kind> = Pick<Run<K>, 'id' | 'kind'>;

export type NewEvent<K extends Kind = Kind> = RunKinds[K]['events'];

type Ending = { status: RunStatus; error?: RunError };

/** What every run's log has. */
export type LifeEvent =
  | ['run_queued', object]
  | ['run_started', { attempt: number }]
  | ['run_completed', Ending]
  | ['run_failed', Ending]
  | ['run_cancelled', Ending];

type Logged<Event> = Event extends [infer Type, infer Data]
  ? { id: number; type: Type; data: Data & { runId: string; timestamp?: number } }
  : never;

export type RunEvent<K extends Kind = Kind> = Logged<NewEvent<K> | LifeEvent>;
