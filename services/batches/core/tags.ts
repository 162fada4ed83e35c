// What is known of a batch's traces, by which they can be grouped and their clusters explained.
import type { BatchEntry, BatchInput } from '../../../schemas/generated/batches.js';
import { benchmarkParams, benchmarkStem, deviceFrom } from '../../gates/core/index.js';
import { distinct } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { hasValues } from './samples.js';

const MAX_KEYS_IN_A_MESSAGE = 30;

/** A trace's own tags, and where it lacks them, its device and what Macrobenchmark's names say. */
export function tagsOf({
  input,
  traceMetadata,
}: Pick<BatchEntry, 'input' | 'traceMetadata'>): Map<string, string> {
  const benchmark = input.tags?.benchmark ?? benchmarkStem(input.filename ?? '');
  const known = Object.entries({ benchmark, device: deviceFrom(traceMetadata?.buildFingerprint)?.name });
  return new Map([
    ...benchmarkParams(benchmark ?? ''),
    ...known.filter((tag): tag is [string, string] => tag[1] !== undefined),
    ...Object.entries(input.tags ?? {}),
  ]);
}

/** Refuses a key that no trace has, before any is analysed. The device is known only afterwards. */
export function checkGroupBy(groupBy: string[], inputs: BatchInput[]): void {
  const known = distinct(['device', ...inputs.flatMap((input) => [...tagsOf({ input }).keys()])]).sort();
  const unknown = groupBy.find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new CodedError(
    'invalid_batch_trace_request',
    `No trace has the tag "${unknown}". These can be grouped by: ${known.slice(0, MAX_KEYS_IN_A_MESSAGE).join(', ')}.`,
  );
}

/** The tags that put the traces in several groups, and not each in its own. */
export function dividingKeys(entries: BatchEntry[]): string[] {
  const tags = entries.filter(hasValues).map(tagsOf);
  return distinct(tags.flatMap((own) => [...own.keys()]))
    .sort()
    .filter((key) => {
      const { size } = new Set(tags.map((own) => own.get(key)));
      return size > 1 && size < tags.length;
    });
}
