import type { SqlDefinition, SqlResult } from '../../schemas/generated/trace-tools/sql.js';
import type { Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import { queryWithModules, sqlLibrary } from '../analysis/sql/library.js';
import { CodedError } from '../platform/errors.js';
import type { Traces } from '../traces/index.js';
import { searchLibrary, type SchemaQuery } from './core/library-search.js';

const TABLES: SqlDefinition['type'][] = ['table', 'view'];
const FUNCTIONS: SqlDefinition['type'][] = ['function', 'table_function', 'macro'];

export interface SqlTools {
  runSql(actor: Actor, request: { traceId: string; sql: string }, signal?: AbortSignal): Promise<SqlResult>;
  searchSchema(query: SchemaQuery): Promise<SqlDefinition[]>;
  tables(query: SchemaQuery): Promise<SqlDefinition[]>;
  functions(query: SchemaQuery): Promise<SqlDefinition[]>;
  table(name: string): Promise<SqlDefinition>;
}

export function createSqlTools({ analysis, traces }: { analysis: Analysis; traces: Traces }): SqlTools {
  return {
    async runSql(actor, { traceId, sql }, signal) {
      const trace = await traces.open(actor, traceId);
      const result = await queryWithModules(analysis, trace, sql, signal);
      return { success: true, ...result, rowCount: result.rows.length, quality: trace.quality };
    },

    searchSchema: searchLibrary,
    tables: (query) => searchLibrary({ ...query, types: TABLES }),
    functions: (query) => searchLibrary({ ...query, types: FUNCTIONS }),

    async table(name) {
      const found = (await sqlLibrary()).find(name);
      if (found && [...TABLES, 'table_function'].includes(found.type)) return found;
      const alike = (await searchLibrary({ q: name, types: TABLES, limit: 5 })).map((table) => table.name);
      const advice =
        alike.length > 0 ? `The nearest are ${alike.join(', ')}.` : '/api/perfetto-sql/tables lists them.';
      throw new CodedError('table_not_found', `The library has no table "${name}". ${advice}`);
    },
  };
}
