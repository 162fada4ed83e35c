import type { ReplayPreview } from '../../schemas/generated/replay/replay.js';
import { groupBy } from '../../services/platform/collections.js';
import { plain } from '../terminal.js';

const SHOWN_LENGTH = 100;

export const excerpt = (text: string): string => plain(text.slice(0, SHOWN_LENGTH));

/**
 * What was excluded and is in the ZIP all the same, under the records that hold it. Every passage is shown: most are
 * harmless, and the one that matters may be the last.
 */
export function leaksIn({ inventory, quoted_passages, unlisted_quotations }: ReplayPreview): string[] {
  // A report shares its styles with the viewer, whose files are the same in every replay and cannot be excluded.
  const files = new Set(inventory.files.map(({ path }) => path));
  const passages = quoted_passages.filter(({ included_records: kept }) => !kept.every((id) => files.has(id)));
  const byHolders = groupBy(passages, ({ included_records: kept }) => kept.join(', '));
  const { warnings = [], warning_count } = inventory.selection_summary;
  const unlisted = unlisted_quotations + warning_count - warnings.length;
  return [
    ...warnings.map(
      ({ included_records: kept }) => `An excluded body is also the body of ${kept.join(', ')}.`,
    ),
    ...[...byHolders].map(([holders, held]) =>
      [`Excluded text is also in ${holders}:`, ...held.map(({ text }) => `  "${excerpt(text)}"`)].join('\n'),
    ),
    ...(unlisted > 0
      ? [`There are ${unlisted} more repetitions. Exclude the records above to see them.`]
      : []),
  ];
}
