import type { RunEvent } from '../services/runs/index.js';
import type { Dialect, Frame } from './sse.js';

/** For the run's own record: its manifest, and the like. */
const NOT_SENT = /^(run_queued|record_)/;

/**
 * The stream of the agent and of scene reconstruction: `connected` first and `end` last. `observability`
 * goes into every frame. An event of the type `data` is logged as `{envelope}`.
 */
export function agentDialect(connected: object, observability: object): Dialect<RunEvent> {
  const flat = (type: string, fields: object, id?: number): Frame => ({
    id,
    type,
    data: { type, timestamp: Date.now(), ...fields, ...observability },
  });
  return {
    opening: flat('connected', { ...connected, architecture: 'agent-driven' }),

    framesOf({ id, type, data: logged }) {
      const { runId, timestamp = Date.now(), ...data } = logged;
      const stamp = { id: `${runId}-${id}`, timestamp };
      const end = flat('end', {});
      if (type === 'run_completed') return [{ ...end, id }];
      if (type === 'run_cancelled')
        return [
          flat('analysis_cancelled', { reason: 'user_requested', terminalRunStatus: 'cancelled' }, id),
          end,
        ];
      if (type === 'run_failed')
        return [flat('error', { error: logged.error?.message, ...logged.error }, id), end];
      if (type === 'run_started')
        return [
          flat('progress', { ...stamp, data: { phase: 'starting', message: 'The run has started.' } }, id),
        ];
      if (NOT_SENT.test(type)) return [];
      return [flat(type, type === 'data' ? { ...stamp, ...data } : { ...stamp, data }, id)];
    },
  };
}
