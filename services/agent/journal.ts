import type { TimelineStep } from '../../schemas/generated/agent/results.js';
import type { RunContext } from '../runs/index.js';
import { sayIn } from './core/chinese/index.js';
import type { Language } from './core/wording.js';
import type { AgentEvent } from './run-kind.js';

/** Too short for a person who watches to notice. */
const GATHERING_MS = 100;

const STEPS: Record<string, Pick<TimelineStep, 'phase' | 'role'> | undefined> = {
  progress: { phase: 'progress', role: 'system' },
  thought: { phase: 'thinking', role: 'agent' },
  agent_task_dispatched: { phase: 'tool', role: 'agent' },
  degraded: { phase: 'error', role: 'system' },
};

/** Writes a run's events in order, while its work goes on. Those that come close together share a transaction. */
export interface Journal {
  emit: (...event: AgentEvent) => void;
  /** Writes all that was emitted, and throws if any of it could not be written. */
  flush(): Promise<void>;
  /** Ends the run with all that was emitted and the events that `write` returns. */
  finish: RunContext<AgentEvent>['finish'];
  timeline: TimelineStep[];
  /** The language of the events' messages from now on. */
  speak(language: Language): void;
}

export function openJournal(context: RunContext<AgentEvent>): Journal {
  const timeline: TimelineStep[] = [];
  const gathered: AgentEvent[] = [];
  let written = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let say = sayIn('en');

  function stamped([type, data]: AgentEvent): AgentEvent {
    const said = STEPS[type] && 'message' in data && { message: say(String(data.message)) };
    return [type, { ...data, ...said, timestamp: Date.now() }] as AgentEvent;
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    const events = gathered.splice(0);
    if (events.length > 0) written = written.then(() => context.emitAll(events));
    return written;
  }

  return {
    timeline,
    flush,
    speak: (language) => void (say = sayIn(language)),

    async finish(status, write) {
      clearTimeout(timer);
      await written;
      // Should this fail, what was gathered is still there for a flush.
      await context.finish(status, async (tx) => [...gathered, ...(await write(tx)).map(stamped)]);
    },

    emit(...given) {
      const event = stamped(given);
      const [type, data] = event;
      const step = STEPS[type];
      if (step)
        timeline.push({
          ordinal: timeline.length + 1,
          phase: step.phase,
          role: step.role,
          timestamp: Date.now(),
          content: {
            text: type === 'thought' ? data.thought : 'message' in data ? String(data.message) : '',
          },
        });
      // A later flush reports the failure. A run that has been cancelled stops by its signal.
      if (gathered.length === 0) timer = setTimeout(() => void flush().catch(() => undefined), GATHERING_MS);
      gathered.push(event);
    },
  };
}
