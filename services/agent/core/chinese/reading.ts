// A Skill builds a sentence from phrases, in YAML and in SQL. This finds those phrases again.
import { filled, isSequel, joined, type Phrase } from './phrases.js';

interface Reading {
  text: string;
  /** Chiefly the letters that it leaves as they are. */
  cost: number;
}

/** The values that a phrase still has to come, and what follows it. */
type Remainder = Reading & { values: string[] };

const MAX = { length: 1000, steps: 100_000, untrustedSteps: 2000, separatorsInAnItem: 3 };
/** Of two readings that leave the same letters, the one with fewer phrases wins, and then the one that nests less. */
const COST = { phrase: 0.1, nesting: 0.01, quote: 10 };
const WORD = /[\w$]/;
const SEPARATOR = /^"?[,;] "?$/;
const NUMBER = /^(?:(?:at least|over) )?-?\d[\d,]*(?:\.\d+)?$/;
const PROSE = /(?:^| )[A-Za-z][a-z]* [a-z]{2,}(?=[ ,]|$)/;
/** A noun or its ending, which Chinese has no need of. */
const INFLECTION = /^[A-Za-z]*$/;

const cheaper = <One extends Reading>(best?: One, next?: One): One | undefined =>
  next && (!best || next.cost < best.cost) ? next : best;

const lettersIn = (text: string): number => text.replaceAll(/[^A-Za-z,]/g, '').length;
const count = (text: string, character: string): number => text.split(character).length - 1;

/** A value that stays as it is, if it has at most `maxProse` words or does not look like prose. */
function asAName(text: string, maxProse: number): Reading | undefined {
  const bare = text.replaceAll(/"[^"]*"/g, '');
  const isWhole = !/"|^[ ,:;]|[ ,;]$/.test(bare) && count(bare, '(') === count(bare, ')');
  const isName = isWhole && (count(bare, ' ') < maxProse || !PROSE.test(bare));
  return isName ? { text, cost: lettersIn(text) } : undefined;
}

/**
 * Reads all of a sentence as phrases, one after or inside another, in the way that leaves the least English.
 * In one that `isTrusted` to be made of these phrases, a name may look like prose.
 */
export function inChinese(sentence: string, all: Phrase[], isTrusted: boolean): string | undefined {
  if (sentence.length > MAX.length) return undefined;
  const phrases = all.filter(({ parts }) => parts.every((part) => sentence.includes(part)));
  const breaks = [...sentence.matchAll(/ |[,:;](?= |$)/g)].map(({ index }) => index);
  const openingsIn = (from: number, to: number): number[] => openings.filter((at) => at > from && at < to);
  // Where a value can end, since another phrase begins.
  const openings = breaks.filter((at) =>
    phrases.some(
      ({ parts: [first] }) => first && sentence.startsWith(first, sentence[at] === ' ' ? at + 1 : at),
    ),
  );
  const known = new Map<string, Reading | undefined>();
  const fewWords = isTrusted ? 2 : 0;
  let stepsLeft = isTrusted ? MAX.steps : MAX.untrustedSteps;

  function valueOf({ parts, chinese, values, isGeneral }: Phrase, index: number, from: number, to: number) {
    const text = sentence.slice(from, to);
    const has = (form: string): boolean => chinese.includes(form.replace('n', values[index] ?? ''));
    if (has('"{n}"')) return { text, cost: lettersIn(text) + COST.quote * count(text, '"') };
    if (has('{#n}') && !NUMBER.test(text)) return undefined;
    if (!has('{#n}') && !has('{n}')) return INFLECTION.test(text) ? { text, cost: 0 } : undefined;
    const isAside = parts[index]?.endsWith('(') && parts[index + 1] === ')';
    const nested = sequence(from, to);
    return cheaper(
      asAName(text, isTrusted && (!isGeneral || isAside) ? Infinity : fewWords),
      nested && { ...nested, cost: nested.cost * (1 + COST.nesting) },
    );
  }

  /** The phrase from its part `index` on. */
  function remainder(phrase: Phrase, index: number, from: number, to: number): Remainder | undefined {
    const [part = '', next] = phrase.parts.slice(index);
    const at = from + part.length;
    if (at > to || !sentence.startsWith(part, from) || --stepsLeft < 0) return undefined;
    if (next === undefined) {
      if (at === to) return { values: [], text: '', cost: 0 };
      const tail = WORD.test(sentence[at] ?? '') ? undefined : sequence(at, to);
      return tail && { ...tail, values: [] };
    }
    const ends = next ? [] : [at, ...openingsIn(at, to), to];
    for (let end = at; next && end < to; end++) if (sentence.startsWith(next, end)) ends.push(end);
    // A list is read from its first item on, and not in every way that it can be halved.
    if (index === 0 && !part && SEPARATOR.test(next)) ends.splice(MAX.separatorsInAnItem);
    // A phrase that begins with a value has one.
    return ends
      .filter((end) => end > from || index > 0)
      .reduce<Remainder | undefined>((best, end) => {
        const after = remainder(phrase, index + 1, end, to);
        const value = after && valueOf(phrase, index, at, end);
        if (!value) return best;
        return cheaper(best, {
          ...after,
          values: [value.text, ...after.values],
          cost: value.cost + after.cost,
        });
      }, undefined);
  }

  function sequence(from: number, to: number): Reading | undefined {
    if (from >= to || stepsLeft < 0) return undefined;
    if (sentence[from] === ' ') return sequence(from + 1, to);
    const key = `${from} ${to}`;
    if (known.has(key)) return known.get(key);
    known.set(key, undefined);
    const fromAPhrase = phrases.map((phrase) => {
      const found = remainder(phrase, 0, from, to);
      return (
        found && {
          text: joined([filled(phrase, found.values), ' ', found.text]),
          cost: found.cost + COST.phrase,
        }
      );
    });
    const fromAName = openingsIn(from, to).map((at) => {
      const name = asAName(sentence.slice(from, at), fewWords);
      const tail = name && sequence(at, to);
      return tail && isSequel(tail.text)
        ? { text: name.text + tail.text, cost: name.cost + tail.cost + COST.phrase }
        : undefined;
    });
    const best = [...fromAPhrase, ...fromAName].reduce((one, other) => cheaper(one, other), undefined);
    known.set(key, best);
    return best;
  }

  const whole = sequence(0, sentence.length);
  // The Skills call the main thread "main", where others go by their names.
  return stepsLeft < 0
    ? undefined
    : whole?.text.replaceAll(/(?:^| )main 线程|线程 main(?: |$|(?=[，（：]))/g, '主线程');
}
