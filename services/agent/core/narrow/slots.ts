import type { Filter, MeasureRequest } from '../measure/index.js';

/** What a question's words put into a request, and the words that are left over. */
export interface Slots extends Pick<MeasureRequest, 'name' | 'window'> {
  filter: Filter;
  /** Words that went into no slot, and that likely change nothing. */
  ignored: string[];
  /** Words that would change the answer, and that no slot can take. */
  unmet: string[];
  /** A bound on the rows' number or share, and not on each row. */
  quota?: { over?: number; under?: number; of: 'count' | '%' };
}

export function addWord(slots: Slots, word: string): void {
  if (!slots.name?.includes(word)) slots.name = [slots.name, word].join(' ').trim();
}
