import { agreement, CITATION, type Citation, type CitedCell, type Evidence } from './citations.js';
import { withoutNames } from './names.js';
import { blank, numbersIn, type Stated } from './numbers.js';

/** What follows a number that its evidence does not bear out, in each language. */
export const UNSUPPORTED = { en: '[unsupported]', 'zh-CN': '[未经证实]' };

export type Reference = Citation & { cell?: CitedCell };

export interface Verdict {
  support: 'verified' | 'partial' | 'inference' | 'unsupported';
  /** Why it is unsupported or partial. */
  problem?: string;
  references: Reference[];
  /** What to write after the number. An unsupported one always gets its mark. */
  mark?: string;
}

export interface Claim extends Verdict {
  id: string;
  /** The line that makes it, without citations. */
  text: string;
  /** The number as it was written. A claim without one only points at a cell. */
  stated?: string;
  /** Where in its line a mark belongs. */
  end: number;
}

/** A claim as its cell alone decides it. `cited` is all that follows it. */
export interface Figure extends Verdict {
  stated?: Stated;
  cited: Reference[];
}

export interface CheckOptions {
  language?: keyof typeof UNSUPPORTED;
  /** Further texts, such as places in source files, whose digits are no claim. */
  names?: string[];
  /** Has the last word on a line's figures. The line's citations are hidden. */
  review?: (figures: Figure[], line: string) => Verdict[];
}

export interface CheckedText {
  /** With a mark after whatever is unsupported. */
  text: string;
  claims: Claim[];
}

/** Up to 16 in a row, since each number before them is tried against each. */
const CITATIONS = new RegExp(`${CITATION.source}(?:[ ,]{0,2}${CITATION.source}){0,15}`, 'g');
/** Models also put several citations in one bracket. */
const BRACKET = /(?<!\\)\[ev_[^[\]\n]+]/g;
const BETWEEN_CITATIONS = /[,;] ?(?=ev_[\w-]{1,64}:\d)/g;
const MAX_CLAIM_TEXT = 500;

function judge(stated: Stated | undefined, references: Reference[], text: string): Verdict {
  const unsupported = (problem: string): Verdict => ({ support: 'unsupported', problem, references });
  if (references.length === 0) return unsupported('no_citation');
  if (references.some(({ cell }) => !cell)) return unsupported('missing');
  if (!stated) {
    const isQuoted = references.some(
      ({ cell }) => typeof cell?.value === 'string' && text.replaceAll('\\', '').includes(cell.value),
    );
    return { support: isQuoted ? 'verified' : 'inference', references };
  }
  for (const [wanted, support] of [
    ['equal', 'verified'],
    ['unit_unknown', 'partial'],
  ] as const) {
    const match = references.find(({ cell }) => cell && agreement(stated, cell) === wanted);
    if (match) return { support, references: [match] };
  }
  return unsupported('value_mismatch');
}

/** Checks each number against the citations that next follow it on its line. */
export function checkClaims(
  markdown: string,
  evidence: Evidence,
  { language = 'en', names = [], review = (figures) => figures }: CheckOptions = {},
): CheckedText {
  const claims: Claim[] = [];
  const isKnown = (name: string): boolean =>
    names.some((known) => known.includes(name)) || evidence.holds(name);

  function checkLine(line: string): string {
    const text = line
      .replaceAll(CITATIONS, '')
      .replace(/^[\s#>*-]+/, '')
      .replaceAll(/ (?=[.,;:) ])/g, '')
      .trim()
      .slice(0, MAX_CLAIM_TEXT);
    const uncited = line.replaceAll(CITATIONS, blank);
    const numbers = numbersIn(withoutNames(uncited, isKnown));
    const groups = [...line.matchAll(CITATIONS)].map(({ 0: group, index }) => ({
      group,
      end: index + group.length,
    }));
    const found: (Figure & { end: number })[] = [];
    let next = 0;
    for (const { group, end } of [...groups, { group: '', end: line.length }]) {
      const references: Reference[] = [...group.matchAll(CITATION)].map(
        ([, evidenceRefId = '', row, column = '']) => {
          const citation = { evidenceRefId, rowIndex: Number(row), column };
          return { ...citation, cell: evidence.cell(citation) };
        },
      );
      const first = next;
      while ((numbers[next]?.start ?? Infinity) < end) next++;
      const figures = next > first || !group ? numbers.slice(first, next) : [undefined];
      // A cell for each number means in their order, or two swapped figures would pass.
      const numeric = references.filter(({ cell }) => typeof cell?.value === 'number');
      const isOpenTo = (index: number) => (reference: Reference) =>
        figures.length !== numeric.length || !numeric.includes(reference) || reference === numeric[index];
      for (const [index, stated] of figures.entries()) {
        const verdict = judge(stated, references.filter(isOpenTo(index)), text);
        const isFactor = stated && /^[x×](?!\w)/.test(line.slice(stated.end, stated.end + 2));
        found.push({ ...verdict, stated, cited: references, end: (stated?.end ?? end) + (isFactor ? 1 : 0) });
      }
    }
    let marked = '';
    let copied = 0;
    for (const [index, { support, problem, references, mark }] of review(found, uncited).entries()) {
      const { stated, end = 0 } = found[index] ?? {};
      const id = `claim-${claims.length + 1}`;
      claims.push({ id, text, stated: stated?.text, end, support, problem, references });
      const shown = support === 'unsupported' ? UNSUPPORTED[language] : mark;
      if (!shown) continue;
      marked += `${line.slice(copied, end)} ${shown}`;
      copied = end;
    }
    return marked + line.slice(copied);
  }

  const apart = markdown.replaceAll(BRACKET, (bracket) => bracket.replaceAll(BETWEEN_CITATIONS, ']['));
  return { text: apart.split(/\r?\n/).map(checkLine).join('\n'), claims };
}
