import type { ReplayPreview } from '../../../schemas/generated/replay/replay.js';
import { groupBy } from '../../platform/collections.js';

/** What was excluded and is in the ZIP all the same, by the kept records that hold it. */
export interface Leaks {
  /** For each excluded body, the kept records that have the same. */
  copies: string[][];
  /** Every passage is given: most are harmless, and the one that matters may be the last. */
  quotations: { holders: string[]; passages: string[] }[];
  unlisted: number;
}

export function leaksOf({ inventory, quoted_passages, unlisted_quotations }: ReplayPreview): Leaks {
  // A report shares its styles with the viewer, whose files are the same in every replay and cannot be excluded.
  const files = new Set(inventory.files.map(({ path }) => path));
  const passages = quoted_passages.filter(({ included_records: kept }) => !kept.every((id) => files.has(id)));
  const byHolders = groupBy(passages, ({ included_records: kept }) => kept.join(', '));
  const { warnings = [], warning_count } = inventory.selection_summary;
  return {
    copies: warnings.map(({ included_records }) => included_records),
    quotations: [...byHolders.values()].map((held) => ({
      holders: held[0].included_records,
      passages: held.map(({ text }) => text),
    })),
    unlisted: unlisted_quotations + warning_count - warnings.length,
  };
}
