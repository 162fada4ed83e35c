// Starts a query on the traces that were chosen in their list, asking first for its SQL.
import { createQuery, QueryRequest } from '../../schemas/generated/queries.js';
import { randomSecret } from '../../services/access/index.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Html } from '../../services/analysis/html/html.js';
import { fingerprint } from '../../services/platform/hash.js';
import { button, hidden, textArea } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { link, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { chosenFields, chosenIn } from '../traces/selection.js';

const EXAMPLE = `SELECT package, startup_type, ts, dur, dur / 1e6 AS ms
FROM android_startups`;
const CODE = { class: 'code', spellcheck: 'false' };

export const queryForm = (
  view: View,
  traceIds: string[],
  { sql, summarySql }: { sql: string; summarySql?: string },
): Html =>
  view.form({ action: view.to(['queries']) }, [
    hidden('key', randomSecret()),
    chosenFields(traceIds),
    textArea(
      'SQL for each trace',
      { ...CODE, name: 'sql', value: sql, rows: 6, required: true },
      html`PerfettoSQL. A row with <code>ts</code> links to its spot in Perfetto.`,
    ),
    textArea(
      'Summary (optional)',
      {
        ...CODE,
        name: 'summary',
        value: summarySql,
        rows: 3,
        placeholder: 'SELECT package, percentile(ms, 50) FROM results GROUP BY 1',
      },
      html`SQL over the table <code>results</code>: <code>trace_id</code>, <code>trace_name</code>, a column for each tag, and the columns above.`,
    ),
    button(`Run on ${counted(traceIds.length, 'trace')}`),
  ]);

export const startPages: Pages<'queries' | 'traces'> = (app, { queries, traces }) => {
  app.post('/queries', standingFor(createQuery), async (request, reply) => {
    const { actor, form, view } = request;
    const traceIds = await chosenIn(traces, request);
    if (!form.fields.has('sql'))
      return reply.page({ title: 'A new query', section: 'Queries', scripts: ['traces'] }, [
        title(`Query ${counted(traceIds.length, 'trace')}`, { above: link('Traces', view.to(['traces'])) }),
        queryForm(view, traceIds, { sql: EXAMPLE }),
      ]);
    const query = asInput(QueryRequest, {
      sql: form.text('sql'),
      summarySql: form.text('summary'),
      traceIds,
    });
    const key = form.text('key');
    // A form that is sent twice starts one query.
    const { id } = await queries.create(actor, query, {
      isAsync: true,
      idempotencyKey: key && fingerprint([key, query]),
    });
    return reply.seeOther(view.to(['queries', id]));
  });
};
