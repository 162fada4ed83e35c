// Finds a slot for a word that neither the lexicon nor the trace knows.
import { ENTITIES, type EntityName } from '../measure/index.js';
import { isFlagged, type Token } from './meaning.js';
import { singular } from './name-fit.js';
import { addWord, type Slots } from './slots.js';
import { looksLikeAName } from './subject.js';

/** A name that the trace lacks still goes into its slot, so that the answer can list the nearest. */
export function takeUnknown(slots: Slots, entity: EntityName, tokens: Token[], at: number): void {
  const { text, unknown } = tokens[at] as Token;
  const { fields, names } = ENTITIES[entity];
  const noun = tokens[at + 1]?.noun;
  if (tokens[at - 1]?.flag === 'except') slots.filter.except = text;
  else if (
    entity === 'log' &&
    /^[\w/]/.test(text) &&
    (looksLikeAName(tokens, at) ||
      isFlagged(tokens, 'mentions') ||
      tokens.some(({ ask }) => ask === 'whether'))
  )
    addWord(slots, singular(text));
  else if (entity === 'frame' && /^\d{4,}$/.test(text)) slots.name = text;
  // In "why does it take 100ms" the figure is only quoted.
  else if (/^\d/.test(text) && isFlagged(tokens, 'judges')) return;
  else if (/^\d/.test(text) && entity !== 'device') slots.unmet.push(text);
  else if (entity === 'device' && /^(display|screen|panel|user|\d+|屏幕)$/i.test(text)) return;
  else if (!looksLikeAName(tokens, at) && !(entity === 'power' && noun)) slots.ignored.push(text);
  else if (entity === 'device') slots.ignored.push(text);
  else if (noun === 'thread' && fields.thread) slots.filter.thread = text;
  else if (names && !slots.name && noun !== 'process' && (unknown === 'code' || !fields.peer))
    slots.name = text;
  else if (fields.process && [undefined, 'all'].includes(slots.filter.process)) slots.filter.process = text;
  else if (unknown === 'code') slots.unmet.push(text);
  else slots.ignored.push(text);
}
