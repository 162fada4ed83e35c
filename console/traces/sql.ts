// Free SQL on one trace. A link can fill in a query, and only the form runs it.
import type { FastifyReply } from 'fastify';
import { Type } from 'typebox';
import { sendText } from '../../plugins/downloads.js';
import {
  listSqlTables,
  runSql,
  type SqlDefinition,
  type SqlResult,
} from '../../schemas/generated/trace-tools/sql.js';
import type { Trace } from '../../schemas/generated/traces.js';
import { spotOf } from '../../services/analysis/evidence/spot.js';
import { counted, formatNumber } from '../../services/analysis/format.js';
import { linkedTable, type SpotLink } from '../../services/analysis/html/evidence-tables.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { folded, section, table } from '../../services/analysis/html/page.js';
import { describeColumns } from '../../services/analysis/skills/envelope.js';
import { toCsv } from '../../services/platform/csv.js';
import { button, hidden, input, textArea } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { empty, link } from '../kit/parts.js';
import { orRefusal } from '../kit/refusals.js';
import { spotLinks } from '../perfetto/links.js';
import { tracePage } from './frame.js';

const SHOWN = { rows: 1000, cells: 20_000, tables: 12 };
const EXAMPLE = `SELECT name, count(*) AS slices, sum(dur) / 1e6 AS total_ms
FROM slice
WHERE dur > 0
GROUP BY name
ORDER BY total_ms DESC
LIMIT 20`;

const querystring = Type.Object({ sql: Type.Optional(Type.String()) });

/** Numbers stand as the engine gave them, since one may go into the next query. */
function resultTable(
  toSpot: SpotLink,
  { columns, rows, stdlibInjectedModules: modules }: SqlResult,
): Content {
  const shown = rows.slice(0, Math.min(SHOWN.rows, Math.ceil(SHOWN.cells / columns.length)));
  const cells = shown.map((row) =>
    row.map((value) => (value === null ? html`<span class="muted">NULL</span>` : String(value))),
  );
  const described = describeColumns({ columns }, []);
  const links = shown.map((row) => spotOf(described, row)).map((spot) => spot && toSpot(spot));
  const remarks = [
    `${counted(rows.length, 'row')}.`,
    shown.length < rows.length && ` The first ${formatNumber(shown.length)} are shown, and the CSV has all.`,
    modules.length > 0 && ` Included for you: ${modules.join(', ')}.`,
  ];
  return html`<div class="result tall sql"><p class="muted" role="status">${remarks}</p>
    ${rows.length > 0 ? linkedTable(columns, cells, links) : empty('The query gave no rows.', 'Loosen its conditions, or check that the trace holds such data.')}</div>`;
}

function definition(
  here: (sql: string) => string,
  { name, description, columns = [] }: SqlDefinition,
): Content {
  const rows = columns.map((column) => [html`<code>${column.name}</code>`, column.type, column.description]);
  return folded(html`<code>${name}</code>`, [
    html`<p>${description} ${link('Query it', here(`SELECT * FROM ${name} LIMIT 100`))}</p>`,
    rows.length > 0 && table(['Column', 'Type', 'Meaning'], rows),
  ]);
}

function sqlPage(
  reply: FastifyReply,
  trace: Trace,
  {
    sql = EXAMPLE,
    find,
    result,
    found,
  }: { sql?: string; find?: string; result?: Content; found?: SqlDefinition[] },
): FastifyReply {
  const { view } = reply.request;
  const here = (query?: string): string => view.to(['traces', trace.id, 'sql'], { sql: query });
  const editor = {
    name: 'sql',
    value: sql,
    rows: 8,
    class: 'code',
    required: true,
    spellcheck: 'false',
    autofocus: !found,
  };
  const hint = html`PerfettoSQL. Its library's modules are included for you.<span class="scripted"> Ctrl+Enter runs it.</span>`;
  return tracePage(reply, trace, { tab: 'SQL' }, [
    view.form({ action: here() }, [
      textArea('Query', editor, hint),
      html`<div class="row">${button('Run')}${button('Download as CSV', 'plain', { name: 'as', value: 'csv', 'data-leaves': true })}</div>`,
    ]),
    result,
    section('Tables', [
      view.form({ action: view.to(['traces', trace.id, 'sql', 'tables']), isInline: true }, [
        hidden('sql', sql),
        input('Find a table', {
          name: 'find',
          type: 'search',
          value: find,
          required: true,
          placeholder: 'startup, frames, binder',
          autofocus: !!found,
        }),
        button('Find', 'plain'),
      ]),
      found?.length === 0 && empty('No table matches.', 'Try one word of what it holds.'),
      found?.map((one) => definition(here, one)),
    ]),
  ]);
}

export const sqlPages: Pages<'traces' | 'traceTools'> = (app, { traces, traceTools }) => {
  app.get(
    '/traces/:id/sql',
    standingFor(runSql, { ...BY_ID, querystring }),
    async ({ actor, params, query }, reply) => {
      const trace = await traces.get(actor, params.id);
      return sqlPage(reply, trace, { sql: query.sql });
    },
  );

  app.post(
    '/traces/:id/sql',
    standingFor(runSql, BY_ID),
    async ({ actor, params, form, abandoned }, reply) => {
      const trace = await traces.get(actor, params.id);
      const sql = form.text('sql');
      const run = async () =>
        traceTools.runSql(actor, asInput(runSql.body, { traceId: trace.id, sql }), abandoned);
      if (form.text('as') === 'csv') {
        const { columns, rows } = await run();
        return sendText(reply, toCsv([columns, ...rows]), 'query.csv');
      }
      return sqlPage(reply, trace, {
        sql,
        result: await orRefusal(reply, async () =>
          resultTable(spotLinks(reply.request.view, trace.id), await run()),
        ),
      });
    },
  );

  // A form, since the query that it carries along may be longer than an address.
  app.post(
    '/traces/:id/sql/tables',
    standingFor(listSqlTables, BY_ID),
    async ({ actor, params, form }, reply) => {
      const trace = await traces.get(actor, params.id);
      const search = asInput(listSqlTables.querystring, { q: form.text('find'), limit: SHOWN.tables });
      return sqlPage(reply, trace, {
        sql: form.text('sql'),
        find: search.q,
        found: await traceTools.tables(search),
      });
    },
  );
};
