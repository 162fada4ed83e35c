import type { ReplayPreview } from '../../schemas/generated/replay/replay.js';
import { leaksOf } from '../../services/replay/core/index.js';
import { plain } from '../terminal.js';

const SHOWN_LENGTH = 100;

export const excerpt = (text: string): string => plain(text.slice(0, SHOWN_LENGTH));

export const leaksIn = (preview: ReplayPreview): string[] =>
  leaksOf(preview).map(({ message, passages }) =>
    [message, ...passages.map((text) => `  "${excerpt(text)}"`)].join('\n'),
  );
