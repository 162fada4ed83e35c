import type { BatchEntry, BatchInput } from '../../../schemas/generated/batches.js';
import { batchMetrics } from '../../analysis/batch-metrics.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { CodedError } from '../../platform/errors.js';

/** Analyses one trace of a batch. What is wrong with the trace becomes its entry; what stops the batch is thrown. */
export async function analyseEntry(
  input: BatchInput,
  analyse: () => Promise<Analysed>,
  signal?: AbortSignal,
): Promise<{ entry: BatchEntry; analysed?: Analysed }> {
  const startedAt = performance.now();
  const base = () => ({
    ordinal: input.ordinal,
    input,
    traceId: input.traceId,
    executionTimeMs: Math.round(performance.now() - startedAt),
  });
  try {
    const analysed = await analyse();
    const failure = analysed.diagnostics.find(({ id }) => id.startsWith('step_failed_'));
    const entry: BatchEntry = {
      ...base(),
      status: analysed.success ? 'completed' : 'failed',
      subject: analysed.subject,
      traceMetadata: analysed.traceMetadata,
      metrics: analysed.success ? batchMetrics(analysed) : [],
      evidenceEnvelopeIds: analysed.envelopes.map(({ meta }) => meta.evidenceRefId),
      diagnostics: analysed.diagnostics.map(({ id, severity, message }) => ({ id, severity, message })),
      error: failure?.message,
      errorCode: failure?.id,
    };
    return { entry, analysed };
  } catch (error) {
    if (!(error instanceof CodedError) || signal?.aborted || error.code === 'shutting_down') throw error;
    const { code, message } = error;
    const diagnostics = [{ id: code, severity: 'critical' as const, message }];
    return {
      entry: {
        ...base(),
        status: 'failed',
        metrics: [],
        evidenceEnvelopeIds: [],
        diagnostics,
        error: message,
        errorCode: code,
      },
    };
  }
}
