import { modelCalls, modelTokens } from '../platform/counters.js';
import type { Providers } from '../providers/index.js';

/** The same providers, whose usage is also counted for the metrics. */
export const countingUsage = (providers: Providers): Providers => ({
  ...providers,
  recordUsage(scope, usage) {
    modelCalls.inc({ outcome: usage.hasFailed ? 'failed' : 'answered' });
    modelTokens.inc({ direction: 'input' }, usage.inputTokens > 0 ? usage.inputTokens : 0);
    modelTokens.inc({ direction: 'output' }, usage.outputTokens > 0 ? usage.outputTokens : 0);
    return providers.recordUsage(scope, usage);
  },
});
