// Reads just enough of a query to find the expression behind each name.

const TOKEN =
  /--.*|\/\*[^]*?(?:\*\/|$)|('(?:[^']|'')*'?)|"([^"]*)"|`([^`]*)`|\[([^\]]*)\]|(0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[\p{L}\p{N}_$]+|\|\||\S)/giu;
const ENDS_A_LIST = new Set('from where group order limit union except intersect ;'.split(' '));
const NO_ALIAS = /^(?:end|null|[^\p{L}_].*)$/u;
const AWAITS_AN_OPERAND = /^(?:[-+*/%.<>=]|\|\||and|or|not|is|like|glob|distinct|over)$/;

/** In lower case and without comments. A quoted name loses its quotes. */
export const tokensOf = (sql: string): string[] =>
  [...sql.matchAll(TOKEN)].flatMap(([, ...kinds]) => kinds.find(Boolean)?.toLowerCase() ?? []);

export interface Selected {
  name: string;
  expression: string[];
  /** Where its SELECT stands, and inside how many brackets. */
  select: number;
  depth: number;
}

function named(item: string[]): Pick<Selected, 'name' | 'expression'> {
  const [before, last = ''] = [item.at(-2), item.at(-1)];
  if (before === 'as') return { name: last, expression: item.slice(0, -2) };
  if (before && !NO_ALIAS.test(last) && !AWAITS_AN_OPERAND.test(before))
    return { name: last, expression: item.slice(0, -1) };
  return { name: item.length === 3 && before === '.' ? last : item.join(''), expression: item };
}

/** The items of every SELECT list. In a UNION, or under `WITH name(a, b)`, they take their names by position. */
export function selectedIn(tokens: string[]): Selected[] {
  const items: Selected[] = [];
  /** One for each open bracket. `start` is where the item that is being read began. */
  const levels = [{ names: [] as string[], select: 0, position: 0, start: -1 }];
  for (const [index, token] of [...tokens, ';'].entries()) {
    const level = levels.at(-1);
    if (!level) break;
    if (token === '(') {
      const hasNames = tokens[index - 1] === 'as' && tokens[index - 2] === ')';
      const names = hasNames ? tokens.slice(tokens.lastIndexOf('(', index - 2) + 1, index - 2) : [];
      levels.push({ names: names.filter((name) => name !== ','), select: 0, position: 0, start: -1 });
    } else if (token === 'select') Object.assign(level, { select: index, position: 0, start: index + 1 });
    else if (token === ',' || token === ')' || ENDS_A_LIST.has(token)) {
      if (level.start >= 0) {
        const { name, expression } = named(tokens.slice(level.start, index));
        const given = (level.names[level.position++] ??= name);
        items.push({ name: given, expression, select: level.select, depth: levels.length - 1 });
        level.start = token === ',' ? index + 1 : -1;
      }
      if (token === ')') levels.pop();
      if (token === ';') level.names = [];
    }
  }
  return items;
}

/** The parts between those `separators` that stand outside brackets and CASEs, each with the one before it. */
export function split(tokens: string[], separators: string[]): { by: string; part: string[] }[] {
  const parts = [{ by: '', part: [] as string[] }];
  let depth = 0;
  for (const token of tokens) {
    if (token === '(' || token === 'case') depth++;
    if (token === ')' || token === 'end') depth--;
    const { part = [] } = parts.at(-1) ?? {};
    const isASign = /^[-+]$/.test(token) && /^[*/%]$/.test(part.at(-1) ?? '');
    if (depth === 0 && separators.includes(token) && !isASign) parts.push({ by: token, part: [] });
    else part.push(token);
  }
  return parts;
}
