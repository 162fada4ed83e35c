import { agreement, CITATION, type Citation, type CitedCell, type Evidence } from './citations.js';
import { HIDDEN, numbersIn, type Stated } from './numbers.js';
import { isConstant } from './sql-literals.js';

/** What follows a number that its evidence does not bear out, in each language. */
export const UNSUPPORTED = { en: '[unsupported]', 'zh-CN': '[未经证实]' };

export type Problem = 'no_citation' | 'missing' | 'value_mismatch' | 'constant_in_query';

export interface Claim {
  id: string;
  /** The line that makes it, without citations. */
  text: string;
  /** The number as it was written. A claim without one only points at a cell. */
  stated?: string;
  support: 'verified' | 'partial' | 'inference' | 'unsupported';
  problem?: Problem;
  references: (Citation & { cell?: CitedCell })[];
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
const LIST_MARKER = /^[\s#>*]{0,12}\d{1,2}[.)] /;
const QUOTED = /`([^`]{1,300})`|"([^"]{1,300})"/g;
/** A place in a file, such as Main.kt:42. */
const SOURCE_LINE = /[\w/.-]{1,300}\.[a-z]{1,10}:\d+(?:-\d+)?/g;
const MAX_CLAIM_TEXT = 500;

const blank = (text: string): string => HIDDEN.repeat(text.length);

/** Hides digits that state nothing: a list's numbering, and those in a name that the evidence holds. */
const withoutNames = (line: string, isKnown: (name: string) => boolean): string =>
  line
    .replace(LIST_MARKER, blank)
    .replaceAll(SOURCE_LINE, (place) => (isKnown(place) ? blank(place) : place))
    .replaceAll(QUOTED, (quoted, code?: string, prose?: string) => {
      const name = code ?? prose ?? '';
      const numbers = numbersIn(name);
      const isName = numbers.length > 0 && /\p{L}/u.test(name) && numbers.every(({ unit }) => !unit);
      return isName && isKnown(name) ? blank(quoted) : quoted;
    });

type Verdict = Pick<Claim, 'support' | 'problem' | 'references'>;

function judge(stated: Stated | undefined, references: Claim['references'], text: string): Verdict {
  const unsupported = (problem: Problem): Verdict => ({ support: 'unsupported', problem, references });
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
    if (match?.cell)
      return isConstant(match.cell) ? unsupported('constant_in_query') : { support, references: [match] };
  }
  return unsupported('value_mismatch');
}

/**
 * Checks each number against the citations that next follow it on its line. `names` are further
 * texts, such as places in source files, whose digits are no claim.
 */
export function checkClaims(
  markdown: string,
  evidence: Evidence,
  { language = 'en', names = [] }: { language?: keyof typeof UNSUPPORTED; names?: string[] } = {},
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
    const numbers = numbersIn(withoutNames(line.replaceAll(CITATIONS, blank), isKnown));
    const groups = [...line.matchAll(CITATIONS)].map(({ 0: group, index }) => ({
      group,
      end: index + group.length,
    }));
    let marked = '';
    let copied = 0;
    let next = 0;
    for (const { group, end } of [...groups, { group: '', end: line.length }]) {
      const references = [...group.matchAll(CITATION)].map(([, evidenceRefId = '', row, column = '']) => {
        const citation = { evidenceRefId, rowIndex: Number(row), column };
        return { ...citation, cell: evidence.cell(citation) };
      });
      const first = next;
      while ((numbers[next]?.start ?? Infinity) < end) next++;
      const figures = next > first || !group ? numbers.slice(first, next) : [undefined];
      // A cell for each number means in their order, or two swapped figures would pass.
      const numeric = references.filter(({ cell }) => typeof cell?.value === 'number');
      const isOpenTo = (index: number) => (reference: (typeof references)[number]) =>
        figures.length !== numeric.length || !numeric.includes(reference) || reference === numeric[index];
      for (const [index, stated] of figures.entries()) {
        const verdict = judge(stated, references.filter(isOpenTo(index)), text);
        claims.push({ id: `claim-${claims.length + 1}`, text, stated: stated?.text, ...verdict });
        if (verdict.support !== 'unsupported') continue;
        const isFactor = stated && /^[x×](?!\w)/.test(line.slice(stated.end, stated.end + 2));
        const markAt = (stated?.end ?? end) + (isFactor ? 1 : 0);
        marked += `${line.slice(copied, markAt)} ${UNSUPPORTED[language]}`;
        copied = markAt;
      }
    }
    return marked + line.slice(copied);
  }

  const apart = markdown.replaceAll(BRACKET, (bracket) => bracket.replaceAll(BETWEEN_CITATIONS, ']['));
  return { text: apart.split(/\r?\n/).map(checkLine).join('\n'), claims };
}

/** What went wrong with a claim, for the model and for the receipt. */
export function describeProblem({ stated = 'A statement', problem, references }: Claim): string {
  const places = references.map(
    ({ evidenceRefId, rowIndex, column, cell }) =>
      `${evidenceRefId}:${rowIndex}:${column} ${cell ? `holds ${JSON.stringify(cell.value).slice(0, 200)}` : 'does not exist'}`,
  );
  if (problem === 'no_citation') return `${stated} has no citation.`;
  if (problem === 'constant_in_query')
    return `${stated} comes from the query's own text, not from the trace.`;
  return `${stated} is not borne out: ${places.join(', and ')}.`;
}
