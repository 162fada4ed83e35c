import type { SqlDefinition, SqlField } from '../../../schemas/generated/trace-tools/sql.js';
import type { SqlModule } from './engine-modules.js';

const COMMENT = String.raw`(?:^[ \t]*--.*\n)*`;
/** The text between a pair of brackets. Comments may hold any brackets, and a type one pair. */
const LIST = String.raw`\(((?:--.*\n|\([^()\n]*\)|[^()-])*)\)`;
const DEFINITION = new RegExp(
  String.raw`(${COMMENT})^CREATE (?:OR REPLACE )?(?:PERFETTO|VIRTUAL) (TABLE|VIEW|FUNCTION|MACRO) (\w+)\s*(?:${LIST})?` +
    String.raw`(?:\s*?(${COMMENT})\s*RETURNS (\w+)\s*(?:${LIST})?)?`,
  'gm',
);
/** Perfetto describes a field on the lines above it, and our modules at the end of its line. */
const FIELD = /((?:--.*\n\s*)*)(\w+)\s+(\w+(?:\([^()]*\))?)(?:,? +(--.*))?/g;
const PRELUDE = 'prelude';

const prose = (comment = ''): string =>
  comment
    .replaceAll(/^\s*-- ?/gm, '')
    .replaceAll(/\s+/g, ' ')
    .trim();

const fields = (list: string): SqlField[] =>
  [...list.matchAll(FIELD)].map(([, above, name = '', type = '', beside]) => ({
    name,
    type,
    description: prose(above || beside) || undefined,
  }));

/** A view that only filters a table of its module has that table's columns. */
function columnsOfFiltered(view: string, sql: string): string | undefined {
  const table = new RegExp(String.raw`VIEW ${view} AS SELECT \* FROM (\w+) WHERE`).exec(sql)?.[1];
  return table && [...sql.matchAll(DEFINITION)].find(([, , , name]) => name === table)?.[4];
}

/** The tables, views, functions and macros that a module creates, described by their comments. */
export function definitionsIn({ name: module, sql }: SqlModule): SqlDefinition[] {
  const [category = module] = module.split('.');
  return [...sql.matchAll(DEFINITION)].map(
    ([, comment, keyword = '', name = '', list, result, returns, resultList]) => {
      const isTableFunction = keyword === 'FUNCTION' && returns === 'TABLE';
      const columns = returns
        ? isTableFunction
          ? resultList
          : undefined
        : (list ?? columnsOfFiltered(name, sql));
      return {
        name,
        type: isTableFunction ? 'table_function' : (keyword.toLowerCase() as SqlDefinition['type']),
        category,
        module: category === PRELUDE ? undefined : module,
        description: prose(comment) || undefined,
        columns: columns === undefined ? undefined : fields(columns),
        parameters: returns ? fields(list ?? '') : undefined,
        returns: returns ? { type: returns, description: prose(result) || undefined } : undefined,
      };
    },
  );
}
