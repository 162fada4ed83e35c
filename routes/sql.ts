import * as api from '../schemas/generated/sql.js';
import type { Family } from './family.js';

export const sqlRoutes: Family<'skills'> = (app, { skills }, done) => {
  app.post(
    '/api/perfetto-sql/sql',
    { schema: api.runSql, config: { permission: 'trace:read' } },
    ({ actor, body, abandoned }) => skills.runSql(actor, body, abandoned),
  );
  done();
};
