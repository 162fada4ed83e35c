import type { Emit } from '../analysis/index.js';
import type { RunContext } from '../runs/index.js';

const STEPS: Record<string, { phase: string; role: string; field: string } | undefined> = {
  progress: { phase: 'progress', role: 'system', field: 'message' },
  thought: { phase: 'thinking', role: 'agent', field: 'thought' },
  agent_task_dispatched: { phase: 'tool', role: 'agent', field: 'message' },
  degraded: { phase: 'error', role: 'system', field: 'message' },
};

/** Writes a run's events in order, while its work goes on. */
export interface Journal {
  emit: Emit;
  /** Waits for all that was emitted, and throws if any of it could not be written. */
  flush(): Promise<void>;
  timeline: Record<string, unknown>[];
}

export function openJournal(context: RunContext): Journal {
  const timeline: Record<string, unknown>[] = [];
  let written = Promise.resolve();
  return {
    timeline,
    flush: () => written,

    emit(type, data) {
      const timestamp = Date.now();
      const step = STEPS[type];
      if (step)
        timeline.push({
          ordinal: timeline.length + 1,
          phase: step.phase,
          role: step.role,
          timestamp,
          content: { text: (data as Record<string, unknown>)[step.field] },
        });
      written = written.then(() => context.emit(type, { ...data, timestamp }));
      // `flush` reports it. A run that has been cancelled stops by its signal.
      written.catch(() => undefined);
    },
  };
}
