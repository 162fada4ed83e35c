import type { NewEvent, RunContext } from '../runs/index.js';
import type { Emit } from './core/fieldwork.js';

/** Too short for a person who watches to notice. */
const GATHERING_MS = 100;

const STEPS: Record<string, { phase: string; role: string; field: string } | undefined> = {
  progress: { phase: 'progress', role: 'system', field: 'message' },
  thought: { phase: 'thinking', role: 'agent', field: 'thought' },
  agent_task_dispatched: { phase: 'tool', role: 'agent', field: 'message' },
  degraded: { phase: 'error', role: 'system', field: 'message' },
};

/** Writes a run's events in order, while its work goes on. Those that come close together share a transaction. */
export interface Journal {
  emit: Emit;
  /** Writes all that was emitted, and throws if any of it could not be written. */
  flush(): Promise<void>;
  /** Ends the run with all that was emitted and the events that `write` returns. */
  finish: RunContext['finish'];
  timeline: Record<string, unknown>[];
}

const stamped = ([type, data]: NewEvent): NewEvent => [type, { ...data, timestamp: Date.now() }];

export function openJournal(context: RunContext): Journal {
  const timeline: Record<string, unknown>[] = [];
  const gathered: NewEvent[] = [];
  let written = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  function flush(): Promise<void> {
    clearTimeout(timer);
    const events = gathered.splice(0);
    if (events.length > 0) written = written.then(() => context.emitAll(events));
    return written;
  }

  return {
    timeline,
    flush,

    async finish(status, write) {
      clearTimeout(timer);
      await written;
      // Should this fail, what was gathered is still there for a flush.
      await context.finish(status, async (tx) => [...gathered, ...(await write(tx)).map(stamped)]);
    },

    emit(type, data) {
      const step = STEPS[type];
      if (step)
        timeline.push({
          ordinal: timeline.length + 1,
          phase: step.phase,
          role: step.role,
          timestamp: Date.now(),
          content: { text: (data as Record<string, unknown>)[step.field] },
        });
      // A later flush reports the failure. A run that has been cancelled stops by its signal.
      if (gathered.length === 0) timer = setTimeout(() => void flush().catch(() => undefined), GATHERING_MS);
      gathered.push(stamped([type, data]));
    },
  };
}
