// Shows a batch grouped by another tag. Its figures are worked out on every read, so that takes no new run.
import type { Batch } from '../../schemas/generated/batches.js';
import type { Content } from '../../services/analysis/html/html.js';
import { aggregate, dividingKeys } from '../../services/batches/core/index.js';
import { distinct } from '../../services/platform/collections.js';
import { tabs } from '../kit/parts.js';
import type { View } from '../kit/view.js';

const MAX_TABS = 8;
/** No tag has this key. */
const UNGROUPED = '-';

/** `by` is a list with commas. Without it, the batch is as it was asked for. */
export function regrouped(batch: Batch, by: string | undefined): Batch {
  if (by === undefined) return batch;
  const { perTrace, input } = batch;
  const known = [...dividingKeys(perTrace), ...(input.groupBy ?? [])];
  const groupBy = distinct(by.split(',')).filter((key) => known.includes(key));
  const figures = aggregate(perTrace, input.traceInputs.length, groupBy);
  return {
    ...batch,
    input: { ...input, groupBy },
    aggregate: { ...figures, slowTail: batch.aggregate.slowTail },
  };
}

export function groupingTabs(view: View, stored: Batch, shown: Batch): Content {
  const explaining = stored.aggregate.metrics.flatMap(({ clusteredBy = [] }) => clusteredBy);
  const keys = [stored.input.groupBy?.join(), ...explaining, ...dividingKeys(stored.perTrace)];
  const choices = distinct(keys).filter(Boolean).slice(0, MAX_TABS);
  return (
    choices.length > 0 &&
    tabs(
      'Grouping',
      ['', ...choices].map((by) => ({
        text: by ? `By ${by.replaceAll(',', ', ')}` : 'All together',
        href: view.here({ by: by || UNGROUPED }),
        isCurrent: by === (shown.input.groupBy ?? []).join(),
      })),
    )
  );
}
