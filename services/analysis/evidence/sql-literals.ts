import type { CitedCell } from './citations.js';

const TEXT = /'(?:[^']|'')*'/g;
const NUMBER = /(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;
/** Words that read nothing from a table. */
const INERT = /\b(?:cast|as|real|int|integer|double|float|round|abs|min|max|avg|distinct)\b/gi;

/** The items of every SELECT list, with their strings emptied. */
function selectedIn(sql: string): string[] {
  const items: string[] = [];
  /** For each open bracket, where the item that is being read began. */
  const starts: (number | undefined)[] = [undefined];
  const text = sql.replaceAll(/'(?:[^']|'')*'|--.*|\/\*[^]*?\*\//g, (found) =>
    found[0] === "'" ? "''" : ' ',
  );
  for (const { 0: found, index } of text.matchAll(/[(),;]|\b(?:select|from|where|union)\b|$/gi)) {
    const token = found.toLowerCase();
    if (token === '(') {
      starts.push(undefined);
      continue;
    }
    const start = starts.pop();
    if (start !== undefined) items.push(text.slice(start, index).trim());
    const goesOn = token === 'select' || (token === ',' && start !== undefined);
    if (token !== ')') starts.push(goesOn ? index + found.length : undefined);
  }
  return items;
}

const readsNothing = (expression: string): boolean =>
  /\d|''/.test(expression) && !/[\p{L}_]/u.test(expression.replaceAll(NUMBER, '').replaceAll(INERT, ''));

/** A name where a table may stand: after FROM or JOIN, or after a comma that follows a table or a bracket. */
const SOURCE =
  /(?<=\b(?:from|join)[ (]{0,9}|(?:\b(?:from|join) \w{1,99}|\))(?: \w{1,99}){0,2} ?, ?)["`[]?\b(?!select\b|values\b|with\b)([a-z_]\w*)/g;
const OWN_TABLE = /\b(\w+)(?: ?\([\w ,]*\))? as (?:not )?(?:materialized ?)?\(/g;

/** False if all its tables are its own, made of constants. */
function readsTheTrace(sql: string): boolean {
  const text = sql.toLowerCase().replaceAll(/(?:\s|--.*)+/g, ' ');
  if (/\btrace_(?:start|end|dur)\(/.test(text)) return true;
  const namesBy = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = '']) => name);
  const own = new Set(namesBy(OWN_TABLE));
  return /\bfrom\b/.test(text) && namesBy(SOURCE).some((name) => !own.has(name));
}

/** `SELECT 450 AS ttid_ms` is the model's own word, in a table. So is `round(900 / 2.0)`. */
export function isConstant({ envelope: { meta }, column, value }: CitedCell): boolean {
  if (meta.type !== 'sql_result' || !meta.sql) return false;
  const bare = meta.sql.replaceAll(TEXT, "''");
  if (!readsTheTrace(bare)) return true;
  const listed = /\bvalues\s*((?:\([^()]*\)[\s,]*)+)/i.exec(bare)?.[1]?.match(NUMBER);
  if (listed?.some((literal) => Number(literal) === value)) return true;

  const expressions = selectedIn(meta.sql).flatMap((item) => {
    if (item === column.name) return [item];
    const alias = /\s"?(\w+)"?$/.exec(item);
    return alias?.[1] === column.name ? [item.slice(0, alias.index)] : [];
  });
  const constants = expressions.filter(readsNothing);
  // A UNION may fill one column from a table in some rows, and with a constant in others.
  const isMixed = /\bunion\b/i.test(bare);
  if (!isMixed) return constants.length > 0;
  return constants.some((text) => Number.parseFloat(text) === value || meta.sql?.includes(`'${value}'`));
}
