// What an answer must begin with when it may not be to the question that was asked.
import { distinct } from '../../../platform/collections.js';
import { escapeMarkdown } from '../../../platform/text.js';
import type { Token } from './meaning.js';
import type { Voice } from './voice.js';

export const CERTAINTY = { unsure: 0.6, ofAnotherQuestion: 0.3 } as const;

/** Figures are left out, since a number in an answer is a claim. */
export const quoted = (words: string[], voice: Voice): string =>
  distinct(words)
    .map((word) => `"${escapeMarkdown(word.replaceAll(/(?<![\w.])\d[\d.]* ?/g, '… '))}"`)
    .join(voice.say(', ', '、'));

export const cannotAnswer = (words: string[], voice: Voice): string =>
  voice.say(
    `I cannot answer the part ${quoted(words, voice)} of this question. What follows is the nearest analysis, which leaves it out.`,
    `无法回答问题中 ${quoted(words, voice)} 这一部分。以下是最接近的分析，未考虑该部分。`,
  );

/** The words that ask for a time, a size or a share, where the answer has no figure in such a unit. */
export const wantingOtherUnits = (tokens: Token[], units: string[]): string[] =>
  tokens
    .filter(({ unit, filter }) => unit && !filter && !units.includes(unit))
    .filter(({ unit }) => !(unit === 'MB' && units.includes('bytes')))
    .map(({ text }) => text);

/** Clauses for the sentence that gives the reading: each word that was passed over, mended or taken for a name. */
export function doubtsOf(tokens: Token[], passedOver: string[], voice: Voice): string[] {
  const taken = tokens.flatMap(({ text, mended, takenFor }) => {
    const [typed, meant] = [quoted([text], voice), mended && quoted([mended], voice)];
    if (meant) return voice.say(`taking ${typed} for ${meant}`, `把 ${typed} 当作 ${meant}`);
    return takenFor
      ? voice.say(`guessing which name ${typed} means`, `其中 ${typed} 所指的名称是推测的`)
      : [];
  });
  if (passedOver.length === 0) return taken;
  const words = quoted(passedOver, voice);
  return [
    ...taken,
    voice.say(`and am not sure of that, as I passed over ${words}`, `但未能理解 ${words}，因此不一定准确`),
  ];
}
