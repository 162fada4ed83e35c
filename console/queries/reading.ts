import { Type } from 'typebox';
import * as api from '../../schemas/generated/queries.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { section, table } from '../../services/analysis/html/page.js';
import { describeEmpty } from '../../services/queries/core/index.js';
import { button, linkButton } from '../kit/controls.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { empty, link, live, olderLink, statusBadge, title, when, working } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { notes, rowTable, SHOWN } from './result.js';
import { queryForm } from './start.js';

const PAGE_SIZE = 25;
const LISTED_LENGTH = 120;

const querystring = Type.Object({ cursor: api.listQueries.querystring.properties.cursor });

const shortened = (sql: string): string =>
  sql.length > LISTED_LENGTH ? `${sql.slice(0, LISTED_LENGTH)}…` : sql;

const sqlOf = ({ sql, summarySql }: api.Query): Content =>
  [sql, summarySql].map((text) => text && html`<pre tabindex="0">${text}</pre>`);

function progress(view: View, query: api.Query): Content {
  const { id, status, finishedCount, traceCount, failures } = query;
  const done = `${finishedCount} of ${counted(traceCount, 'trace')} queried.`;
  return [
    title(`Querying ${counted(traceCount, 'trace')}`, {
      above: link('Queries', view.to(['queries'])),
      below: 'It goes on if you leave this page.',
    }),
    sqlOf(query),
    live([
      working([
        status === 'queued' ? 'Waiting for its turn.' : done,
        failures.length > 0 && ` ${failures.length} failed.`,
      ]),
      html`<progress aria-label="Traces queried" max="${traceCount}" value="${finishedCount}"></progress>`,
    ]),
    view.may(api.cancelQuery) &&
      view.form({ action: view.to(['queries', id, 'cancel']) }, button('Cancel the query', 'danger')),
  ];
}

function answerOf({ status, summarySql, rowCount, finishedCount, failures, traceCount }: api.Query): string {
  if (status === 'failed') return 'The query failed';
  if (status === 'cancelled') return 'The query was cancelled';
  const answered = finishedCount - failures.length;
  const lead = summarySql === undefined ? `${counted(rowCount, 'row')} from` : 'A summary of';
  return `${lead} ${answered < traceCount ? `${answered} of ` : ''}${counted(traceCount, 'trace')}`;
}

function result(view: View, query: api.Query): Content {
  const download =
    query.rowCount > 0 && linkButton('Download as CSV', view.toApi(['queries', query.id], { format: 'csv' }));
  return [
    title(answerOf(query), {
      above: link('Queries', view.to(['queries'])),
      below: html`Started ${when(query.createdAt)}. ${query.columns.length > 0 && describeEmpty(query)}`,
      actions: download,
    }),
    notes(query),
    rowTable(view, query),
    section('The query', view.may(api.createQuery) ? queryForm(view, query.traceIds, query) : sqlOf(query)),
  ];
}

export const readingPages: Pages<'queries'> = (app, { queries }) => {
  app.get(
    '/queries',
    standingFor(api.listQueries, { querystring }),
    async ({ actor, query, view }, reply) => {
      const page = await queries.list(actor, { ...query, limit: PAGE_SIZE });
      const rows = page.queries.map(({ id, sql, summarySql, status, traceCount, createdAt }) => [
        html`<div class="named"><span>${link(shortened(sql), view.to(['queries', id]))} ${statusBadge(status)}${summarySql && html`<br /><span class="muted">${shortened(summarySql)}</span>`}</span></div>`,
        traceCount,
        when(createdAt),
      ]);
      const choose = view.may(api.createQuery) && linkButton('Choose traces', view.to(['traces']), 'primary');
      const advice = choose
        ? 'Select traces in their list, and start one there.'
        : 'An analyst can start one.';
      return reply.page({ title: 'Queries', section: 'Queries' }, [
        title('Queries', {
          below: 'A query runs your SQL on many traces.',
          actions: rows.length > 0 && choose,
        }),
        rows.length > 0
          ? table(['Query', 'Traces', 'Started'], rows, 1)
          : empty('There are no queries yet.', advice, choose),
        olderLink(view, page.nextCursor),
      ]);
    },
  );

  app.get('/queries/:id', standingFor(api.getQuery, BY_ID), async ({ actor, params, view }, reply) => {
    const query = await queries.get(actor, params.id, SHOWN.rows);
    const isBusy = query.completedAt === undefined;
    return reply.page(
      { title: isBusy ? 'A query' : answerOf(query), section: 'Queries', scripts: ['traces'], isBusy },
      (isBusy ? progress : result)(view, query),
    );
  });

  app.post(
    '/queries/:id/cancel',
    standingFor(api.cancelQuery, BY_ID),
    async ({ actor, params, view }, reply) => {
      await queries.cancel(actor, params.id);
      return reply.seeOther(view.to(['queries', params.id]));
    },
  );
};
