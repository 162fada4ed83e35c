import { Type } from 'typebox';
import { createBatch } from '../../schemas/generated/batches.js';
import { createQuery } from '../../schemas/generated/queries.js';
import * as api from '../../schemas/generated/traces.js';
import { randomSecret } from '../../services/access/index.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { table } from '../../services/analysis/html/page.js';
import type { Skill } from '../../services/analysis/skills/definition.js';
import { MAX_ASYNC_TRACES } from '../../services/batches/index.js';
import { button, checkbox, hidden, linkButton, select } from '../kit/controls.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { badge, byteSize, empty, link, olderLink, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { contentsOf } from './contents.js';
import { Filter, filterForm, isFiltered, tagsIn, toTraceFilter } from './filter.js';
import { runnableIn } from './skill-inputs.js';
import { tagLinks } from './tags.js';
import { uploadForm } from './upload.js';

const PAGE_SIZE = 50;
const LISTED_CONTENTS = 3;
const USUAL_SKILL = 'startup_analysis';

const querystring = Type.Object({
  ...Filter.properties,
  cursor: api.listTraces.querystring.properties.cursor,
});

function traceTable(view: View, traces: api.Trace[], filter: Filter): Content {
  const rows = traces.map((trace) => {
    const { id, filename, quality, size, uploadedAt } = trace;
    const choice =
      view.may(createBatch) &&
      html`<input type="checkbox" name="trace" value="${id}" aria-label="Select ${filename}" />`;
    const flaw = quality.truncated ? 'cut short' : quality.dataLoss && 'lost events';
    return [
      html`<div class="named">${choice}<span>${link(filename, view.to(['traces', id]))} ${flaw && badge('wait', flaw)}${tagLinks(view, trace.tags, filter)}</span></div>`,
      html`<span class="muted">${contentsOf(trace, LISTED_CONTENTS)}</span>`,
      byteSize(size),
      when(uploadedAt),
    ];
  });
  return html`<div class="trace-list">${table(['Trace', 'Holds', 'Size', 'Uploaded'], rows, 2)}</div>`;
}

function batchForm(view: View, rows: Content, skills: Skill[], filter: Filter, total: number): Content {
  const options = skills.map(({ name, meta }): [string, string] => [name, meta.display_name]);
  const every = `All ${counted(total, 'trace')}${isFiltered(filter) ? ' found' : ''}`;
  return view.form({ action: view.to(['batches']) }, [
    hidden('key', randomSecret()),
    [hidden('q', filter.q), hidden('holds', filter.holds), hidden('from', filter.from)],
    tagsIn(filter).map((tag) => hidden('tag', tag)),
    rows,
    html`<div class="row selection">${[
      total <= MAX_ASYNC_TRACES && checkbox(every, { name: 'all' }),
      select('Skill', { name: 'skill', value: USUAL_SKILL }, options),
      button('Start a batch'),
      button('Set its inputs', 'plain', { name: 'inputs', value: 'asked' }),
      view.may(createQuery) && button('Query with SQL', 'plain', { formaction: view.to(['queries']) }),
      view.may(api.tagTrace) && button('Edit tags', 'plain', { formaction: view.to(['traces', 'tags']) }),
    ]}</div>`,
  ]);
}

function nothing(view: View, isNarrowed: boolean): Content {
  if (isNarrowed)
    return empty(
      'No trace matches.',
      'Try fewer words, or another filter.',
      linkButton('Show all traces', view.to(['traces'])),
    );
  return empty(
    'There are no traces yet.',
    view.may(api.uploadTrace)
      ? html`Upload one above, or record one on a phone with <code>tracehound capture</code>.`
      : 'They appear here when an analyst uploads one, or CI sends a build with traces.',
  );
}

export const listPages: Pages<'traces' | 'skillLibrary'> = (app, { traces, skillLibrary }) => {
  app.get('/traces', standingFor(api.listTraces, { querystring }), async ({ actor, query, view }, reply) => {
    const filter = toTraceFilter(query);
    const page = await traces.list(actor, { limit: PAGE_SIZE, cursor: query.cursor }, filter);
    const total = await traces.count(actor, filter);
    const skills = view.may(createBatch) && runnableIn(await skillLibrary.catalog(actor));
    const rows = traceTable(view, page.traces, query);
    const isNarrowed = isFiltered(query) || query.cursor !== undefined;
    return reply.page({ title: 'Traces', section: 'Traces', scripts: ['traces', 'upload'] }, [
      title('Traces', {
        below: total > 0 && `${counted(total, 'trace')}${isFiltered(query) ? ' found' : ''}, newest first`,
      }),
      view.may(api.uploadTrace) && uploadForm(view),
      (total > 0 || isNarrowed) && filterForm(view, query),
      page.traces.length === 0
        ? nothing(view, isNarrowed)
        : skills
          ? batchForm(view, rows, skills, query, total)
          : rows,
      olderLink(view, page.nextCursor),
    ]);
  });

  app.post(
    '/traces/:id/delete',
    standingFor(api.deleteTrace, BY_ID),
    async ({ actor, params, view }, reply) => {
      await traces.remove(actor, params.id);
      return reply.seeOther(view.to(['traces']), 'The trace was deleted.');
    },
  );
};
