import type { ReplayPreview } from '../../schemas/generated/replay/replay.js';
import { leaksOf } from '../../services/replay/core/index.js';
import { plain } from '../terminal.js';

const SHOWN_LENGTH = 100;

export const excerpt = (text: string): string => plain(text.slice(0, SHOWN_LENGTH));

export function leaksIn(preview: ReplayPreview): string[] {
  const { copies, quotations, unlisted } = leaksOf(preview);
  return [
    ...copies.map((kept) => `An excluded body is also the body of ${kept.join(', ')}.`),
    ...quotations.map(({ holders, passages }) =>
      [
        `Excluded text is also in ${holders.join(', ')}:`,
        ...passages.map((text) => `  "${excerpt(text)}"`),
      ].join('\n'),
    ),
    ...(unlisted > 0
      ? [`There are ${unlisted} more repetitions. Exclude the records above to see them.`]
      : []),
  ];
}
