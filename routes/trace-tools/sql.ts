import * as api from '../../schemas/generated/trace-tools/sql.js';
import { ok, type Family } from '../family.js';

const BASE = '/api/perfetto-sql';
const config = { permission: 'trace:read' } as const;

/** Each runs the Skill `<path>_analysis`. */
const SHORTCUTS = {
  startup: api.runStartupShortcut,
  scrolling: api.runScrollingShortcut,
  memory: api.runMemoryShortcut,
  cpu: api.runCpuShortcut,
  surfaceflinger: api.runSurfaceflingerShortcut,
  binder: api.runBinderShortcut,
  navigation: api.runNavigationShortcut,
  'click-response': api.runClickResponseShortcut,
};
const ANSWERS = [
  ['input', 'input_latency', api.answerInput],
  ['buffer-flow', 'buffer_flow', api.answerBufferFlow],
  ['systemserver', 'system_server_load', api.answerSystemserver],
] as const;

export const sqlRoutes: Family<'traceTools'> = (app, { traceTools }) => {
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
  app.get(`${BASE}/skills`, { schema: api.listSqlSkills, config }, async ({ actor }) =>
    ok({ skills: await traceTools.listSkills(actor) }),
  );
  app.post(`${BASE}/analyze`, { schema: api.answerWithSql, config }, ({ actor, body, abandoned }) =>
    traceTools.answer(actor, body, abandoned),
  );
  for (const [path, schema] of Object.entries(SHORTCUTS)) {
    app.post(`${BASE}/${path}`, { schema, config }, ({ actor, body, abandoned }) =>
      traceTools.runSkill(actor, `${path.replace('-', '_')}_analysis`, body, abandoned),
    );
  }
  for (const [path, skillId, schema] of ANSWERS) {
    app.post(`${BASE}/${path}`, { schema, config }, ({ actor, body, abandoned }) =>
      traceTools.answerWith(actor, skillId, body, abandoned),
    );
  }
};
