// A selected column as a constant plus multiples of what the query read. That shows through `dur * 0 + 450`.
import { selectedIn, split, tokensOf, type Selected } from './sql-select.js';

export interface Form {
  constant: number;
  /** Factors by column. An expression that is not understood counts as a column, named by its text in brackets. */
  terms: Map<string, number>;
}

const MAX = { branches: 32, steps: 500 };
/** Each gives one of its arguments, or a value in the same unit. */
const PASSES_ON = new Set('min max avg coalesce ifnull median'.split(' '));
const PASSES_ON_THE_FIRST = new Set('round abs floor ceil ceiling trunc percentile nullif'.split(' '));
const NANOSECONDS_IN: Record<string, number | undefined> = {
  time_to_us: 1e3,
  time_to_ms: 1e6,
  time_to_s: 1e9,
};

const fixed = (constant: number): Form => ({ constant, terms: new Map() });
const column = (name: string): Form => ({ constant: 0, terms: new Map([[name, 1]]) });
const isFixed = ({ terms }: Form): boolean => terms.size === 0;

function plus(a: Form, b: Form, factor: number): Form {
  const terms = new Map(a.terms);
  for (const [name, own] of b.terms) terms.set(name, (terms.get(name) ?? 0) + factor * own);
  return {
    constant: a.constant + factor * b.constant,
    terms: new Map([...terms].filter(([, own]) => own !== 0)),
  };
}

const times = (form: Form, factor: number): Form => plus(fixed(0), form, factor);
/** Keeps each column's name at the end, where its unit is. */
const through = (name: string, { constant, terms }: Form): Form => ({
  constant,
  terms: new Map([...terms].map(([inner, factor]) => [`${name}_${inner}`, factor])),
});

function combine(a: Form, operator: string, b: Form): Form | undefined {
  if (operator === '+' || operator === '-') return plus(a, b, operator === '+' ? 1 : -1);
  if (operator === '*')
    return isFixed(b) ? times(a, b.constant) : isFixed(a) ? times(b, a.constant) : undefined;
  if (operator === '%') return isFixed(b) && b.constant === 1 ? fixed(0) : undefined;
  if (isFixed(b)) return times(a, 1 / b.constant);
  const [[name, factor] = ['', 1]] = b.terms;
  const quotient = (a.terms.get(name) ?? 0) / factor;
  const rest = plus(a, b, -quotient);
  if (isFixed(rest) && rest.constant === 0) return fixed(quotient);
  return b.terms.size === 1 && name.startsWith('(count') ? through('mean', times(a, 1 / factor)) : undefined;
}

/** One form for each branch that the column's value may come from. None if the query does not show it. */
export function formsOf(sql: string, columnName: string): Form[] {
  const items = selectedIn(tokensOf(sql));
  let steps = 0;

  function call(name: string, inner: string[], within: Selected[]): Form[] | undefined {
    const parts = split(inner, name === 'cast' ? ['as'] : [',']).map(({ part }) => part);
    const formsIn = (some: string[][]): Form[] => some.flatMap((part) => read(part, within));
    if (name === 'iif') return formsIn(parts.slice(1));
    const first = (): Form[] => formsIn(parts.slice(0, 1));
    if (name === 'cast') return first();
    const size = Object.hasOwn(NANOSECONDS_IN, name) && NANOSECONDS_IN[name];
    if (size) return first().map((form) => times(form, 1 / size));
    if (PASSES_ON.has(name)) return formsIn(parts).map((form) => through(name, form));
    if (PASSES_ON_THE_FIRST.has(name)) return first().map((form) => through(name, form));
    if (name === 'sum' || name === 'total') {
      // A sum of constants counts rows.
      const forms = first();
      return forms.some((form) => isFixed(form) && form.constant !== 0)
        ? undefined
        : forms.map((form) => through(name, form));
    }
    const readsNothing = name !== 'count' && inner.length > 0 && formsIn(parts).every(isFixed);
    return readsNothing && /^(?:pow|power|sqrt|exp|length|printf|format|unicode)$/.test(name)
      ? [fixed(NaN)]
      : undefined;
  }

  function operand(tokens: string[], within: Selected[]): Form[] | undefined {
    const [first = '', second] = tokens;
    if (tokens.length === 0) return [fixed(0)];
    if (first === 'distinct') return read(tokens.slice(1), within);
    if (tokens.length === 1 && /^(?:[\d.']|null$)/.test(first))
      return [fixed(Number(first.replaceAll("'", '')))];
    if (tokens.length === 1 || (tokens.length === 3 && second === '.')) {
      const name = tokens.at(-1) ?? '';
      const sources = items.filter(
        (item) => item.name === name && within.every(({ select }) => select !== item.select),
      );
      return sources.length > 0
        ? sources.flatMap((item) => read(item.expression, [...within, item]))
        : [column(name)];
    }
    if (first === 'case' && tokens.at(-1) === 'end')
      return split(tokens.slice(1, -1), ['when', 'then', 'else'])
        .filter(({ by }) => by === 'then' || by === 'else')
        .flatMap(({ part }) => read(part, within));
    if (tokens.at(-1) !== ')' || split(tokens, ['over', 'filter', '=', '<', '>', '||']).length > 1)
      return undefined;
    if (first !== '(') return second === '(' ? call(first, tokens.slice(2, -1), within) : undefined;
    const inner = tokens.slice(1, -1);
    return read(
      second === 'select' ? (selectedIn(inner).find(({ depth }) => depth === 0)?.expression ?? inner) : inner,
      within,
    );
  }

  function read(tokens: string[], within: Selected[]): Form[] {
    const opaque = column(`(${tokens.join('')})`);
    if (++steps > MAX.steps) return [opaque];
    const sums = split(tokens, ['+', '-']);
    const [head, ...rest] = sums.length > 1 ? sums : split(tokens, ['*', '/', '%']);
    if (!head || rest.length === 0) return operand(tokens, within)?.slice(0, MAX.branches) ?? [opaque];
    return rest.reduce(
      (forms, { by, part }) => {
        const others = read(part, within);
        return forms.flatMap((a) => others.map((b) => combine(a, by, b) ?? opaque)).slice(0, MAX.branches);
      },
      read(head.part, within),
    );
  }

  const wanted = items.filter(
    ({ name }) => name === columnName.toLowerCase() || name === tokensOf(columnName).join(''),
  );
  const depth = Math.min(...wanted.map((item) => item.depth));
  return wanted.filter((item) => item.depth === depth).flatMap((item) => read(item.expression, [item]));
}
