// Records the traces that have finished, several in one transaction, since each would add a tenth to a trace's cost.
import { LARGE_BYTES } from '../platform/turns.js';
import type { NewEvent, RunContext } from '../runs/index.js';
import type { Part } from './core/part.js';
import { countParts } from './parts.js';

const WAIT_MS = 500;

export interface Recorder {
  /** It makes the caller wait only while much is unwritten. */
  add(event: NewEvent<'query'>, part: Part): Promise<void>;
  flush(): Promise<void>;
}

/** An answer and its event are one write, so after a crash the query resumes with none lost or doubled. */
export function recorderFor({ run, emitAll }: RunContext<NewEvent<'query'>>): Recorder {
  const waiting: { event: NewEvent<'query'>; part: Part }[] = [];
  let unwrittenBytes = 0;
  let timer: NodeJS.Timeout | undefined;
  // One after another, so that `finished` rises along the stream. A failure is heard by the next to wait for it.
  let lastWrite = Promise.resolve();

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    const due = waiting.splice(0);
    if (due.length === 0) return lastWrite;
    const parts = new Map(due.map(({ event: [, { ordinal }], part }) => [ordinal, part]));
    return (lastWrite = lastWrite.then(async () => {
      await emitAll(
        due.map(({ event }) => event),
        (tx) => countParts(tx, run.id, parts),
      );
      for (const { outcome } of parts.values()) unwrittenBytes -= outcome.bytes;
    }));
  }

  return {
    flush,
    async add(event, part) {
      waiting.push({ event, part });
      if ((unwrittenBytes += part.outcome.bytes) > LARGE_BYTES) return flush();
      timer ??= setTimeout(() => void flush().catch(() => undefined), WAIT_MS).unref();
    },
  };
}
