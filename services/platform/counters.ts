// What this process has done since it started. No label may hold text that a tenant chose, a model's name included.
import { Counter, Histogram, Registry } from 'prom-client';

export const COUNTERS = new Registry();

const counter = <Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> =>
  new Counter({ name: `tracehound_${name}_total`, help, labelNames, registers: [COUNTERS] });

export const requestSeconds = new Histogram({
  name: 'tracehound_http_request_duration_seconds',
  help: 'Answered requests, by the pattern of their route.',
  labelNames: ['method', 'route', 'status'],
  buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
  registers: [COUNTERS],
});

export const runAttempts = counter('run_attempts', 'Attempts at runs, by how they ended.', 'kind', 'outcome');
export const helpedAnalyses = counter('helped_analyses', "Analyses done for other processes' runs.");
export const cacheLookUps = counter('cache_lookups', 'Look-ups of results and of files.', 'cache', 'outcome');
export const modelCalls = counter('model_calls', 'Calls of a model.', 'outcome');
export const modelTokens = counter('model_tokens', 'Tokens, as the providers report them.', 'direction');
export const webhookAttempts = counter('webhook_attempts', 'Attempts to deliver to a webhook.', 'outcome');
