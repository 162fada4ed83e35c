import type { ReplayPreview } from '../../../schemas/generated/replay/replay.js';
import { groupBy } from '../../platform/collections.js';

export interface Leak {
  message: string;
  passages: string[];
}

/**
 * What was excluded and is in the ZIP all the same, under the records that hold it. Every passage is given: most are
 * harmless, and the one that matters may be the last.
 */
export function leaksOf({ inventory, quoted_passages, unlisted_quotations }: ReplayPreview): Leak[] {
  // A report shares its styles with the viewer, whose files are the same in every replay and cannot be excluded.
  const files = new Set(inventory.files.map(({ path }) => path));
  const passages = quoted_passages.filter(({ included_records: kept }) => !kept.every((id) => files.has(id)));
  const byHolders = groupBy(passages, ({ included_records: kept }) => kept.join(', '));
  const { warnings = [], warning_count } = inventory.selection_summary;
  const unlisted = unlisted_quotations + warning_count - warnings.length;
  const leak = (message: string, held: { text: string }[] = []): Leak => ({
    message,
    passages: held.map(({ text }) => text),
  });
  return [
    ...warnings.map(({ included_records: kept }) =>
      leak(`An excluded body is also the body of ${kept.join(', ')}.`),
    ),
    ...[...byHolders].map(([holders, held]) => leak(`Excluded text is also in ${holders}:`, held)),
    ...(unlisted > 0
      ? [leak(`There are ${unlisted} more repetitions. Exclude the records above to see them.`)]
      : []),
  ];
}
