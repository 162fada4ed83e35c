import type { Aggregate, Dimension, EntityName, Fact, Filter, Window } from '../measure/index.js';

/** The type of answer that a question wants. */
export type Ask = 'count' | 'amount' | 'share' | 'when' | 'who' | 'which' | 'whether' | 'id';

export type Flag =
  /** It wants a cause or a verdict, which is a Skill's to give. */
  | 'judges'
  /** "Feels sluggish": a symptom with no subject of its own. */
  | 'complains'
  /** "Where does the time go?" */
  | 'breakdown'
  /** "That", "it": the last answer's row. */
  | 'refers'
  /** "What about": the last question, with one part changed. */
  | 'continues'
  | 'except'
  /** "Most": groups ranked by their count or their sum, not rows by their size. */
  | 'most'
  | 'mostly'
  | 'time'
  | 'end'
  /** The word after it is likely to be a name. */
  | 'leads'
  /** The process after it is the one that is called. */
  | 'towards'
  /** It relates two things, denies one or looks ahead, which one measurement cannot. */
  | 'relates'
  | 'choice'
  /** "All threads together": one figure for them, and no ranking. */
  | 'pooled'
  /** The process is the one that takes the calls. */
  | 'serves'
  /** The word after it is text to look for. */
  | 'mentions'
  /** A launch's time to display, which its Skill gives. */
  | 'displays'
  | 'rate';

/** What a word or a phrase adds to a reading. One with nothing set is filler. */
export interface Meaning {
  entity?: EntityName;
  /** The entity, if no word names one. */
  hint?: EntityName;
  name?: string;
  fact?: Fact;
  /** The value that a yes-or-no question puts to a fact. */
  is?: string;
  filter?: Filter;
  /** The unit of the filter's `over` or `under`, or else the one that the answer is wanted in. */
  unit?: string;
  window?: Window;
  fn?: Aggregate['fn'];
  percentile?: number;
  limit?: number;
  /** 2 for "the second longest". */
  rank?: number;
  noun?: Dimension;
  ask?: Ask;
  flag?: Flag;
}

export interface Token extends Meaning {
  text: string;
  /** Set on a word that the lexicon lacks. No word of prose looks like `code`. */
  unknown?: 'word' | 'code';
  /** It was found among the trace's names. */
  isBound?: boolean;
  /** It is a plain word, so that may be chance. */
  isGuess?: boolean;
  /** The trace's name that it was taken for, if it is only a part of that or a slip for it. */
  takenFor?: string;
  /** The lexicon's spelling, if it was mistyped. */
  mended?: string;
  /** An unknown word outside the clause that asks, as in "QA is nagging, how many frames dropped?" */
  isAside?: boolean;
}

/** The value that the first token to have one gives a slot. */
export const slotOf = <Slot extends keyof Meaning>(tokens: Token[], slot: Slot): Meaning[Slot] =>
  tokens.find((token) => token[slot] !== undefined)?.[slot];

export const isFlagged = (tokens: Token[], ...flags: Flag[]): boolean =>
  tokens.some(({ flag }) => flag && flags.includes(flag));
