/** Comments and strings, which name nothing; names, bare or quoted; and any other character. */
const TOKEN =
  /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|"([^"]*)"?|`([^`]*)`?|\[([^\]]*)\]?|([\w$\u0080-\uffff]+|\S)/g;
const BEFORE_OWN_NAME = new Set(['table', 'view', 'function', 'macro', 'exists', 'with', 'recursive']);
const AFTER_CTE_AS = new Set(['(', 'materialized', 'not']);
const ENDS_FROM_CLAUSE = new Set([
  'select',
  'where',
  'group',
  'order',
  'having',
  'window',
  'limit',
  'values',
  ';',
]);

export interface References {
  /** Names that are used as a table, function or macro and that the SQL does not define, in lower case. */
  names: string[];
  /** What it includes itself. A name may end in `*`. */
  includes: string[];
}

/** Reads just enough of PerfettoSQL to tell what it needs from a library. */
export function referencesIn(sql: string): References {
  const tokens: string[] = [];
  for (const [text, ...names] of sql.matchAll(TOKEN)) {
    const token = text.startsWith("'") ? "'" : names.find(Boolean);
    if (token) tokens.push(token.toLowerCase());
  }
  const [used, own, includes] = [new Set<string>(), new Set<string>(), new Set<string>()];
  // For each open bracket: whether a list of tables is being read, as after FROM or among a macro's arguments.
  const listsTables = [false];
  let included: string | undefined;

  tokens.forEach((token, index) => {
    const [before = '', after = ''] = [tokens[index - 1], tokens[index + 1]];
    const depth = listsTables.length - 1;
    if (included !== undefined) {
      if (token !== ';') included += token;
      if (token !== ';' && after !== '') return;
      includes.add(included);
      included = undefined;
    } else if (token === 'module' && before === 'perfetto') included = '';
    else if (token === '(') {
      const takesTables = before === '!' || tokens[index - 2] === 'using';
      listsTables.push(
        takesTables || (['(', ',', 'from', 'join'].includes(before) && listsTables[depth] === true),
      );
    } else if (token === ')') listsTables.length = Math.max(1, depth);
    else if (token === 'from' || ENDS_FROM_CLAUSE.has(token)) listsTables[depth] = token === 'from';
    else if (BEFORE_OWN_NAME.has(before)) own.add(token);
    else if (after === 'as' && AFTER_CTE_AS.has(tokens[index + 2] ?? '')) own.add(token);
    else if (before === '.') return;
    else if (['(', '!'].includes(after) || ['from', 'join', 'in'].includes(before)) used.add(token);
    else if (listsTables[depth] && ['(', ','].includes(before)) used.add(token);
  });
  return { names: [...used].filter((name) => !own.has(name)), includes: [...includes] };
}
