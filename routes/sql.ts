import * as api from '../schemas/generated/sql.js';
import { ok, type Family } from './family.js';

const BASE = '/api/perfetto-sql';
const config = { permission: 'trace:read' } as const;

export const sqlRoutes: Family<'traceTools'> = (app, { traceTools }, done) => {
  app.post(`${BASE}/sql`, { schema: api.runSql, config }, ({ actor, body, abandoned }) =>
    traceTools.runSql(actor, body, abandoned),
  );
  app.get(
    `${BASE}/tables`,
    { schema: api.listSqlTables, config },
    async ({ query: { q, category, limit } }) =>
      ok({ tables: await traceTools.tables({ q, category, limit }) }),
  );
  app.get(`${BASE}/tables/:tableName`, { schema: api.getSqlTable, config }, async ({ params }) =>
    ok({ table: await traceTools.table(params.tableName) }),
  );
  app.get(
    `${BASE}/functions`,
    { schema: api.listSqlFunctions, config },
    async ({ query: { q, category, limit } }) =>
      ok({ functions: await traceTools.functions({ q, category, limit }) }),
  );
  done();
};
