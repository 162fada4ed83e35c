import { Type } from 'typebox';
import * as api from '../../schemas/generated/tenants.js';
import type { ReachedWorkspace } from '../../services/access/index.js';
import { html, type Html } from '../../services/analysis/html/html.js';
import { table } from '../../services/analysis/html/page.js';
import { pagePath } from '../../services/platform/page-paths.js';
import { button, input, revealing } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { numberedPage, PageNumber } from '../kit/numbered-pages.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { badge, link, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';

const newWorkspaceForm = (view: View): Html =>
  revealing(
    'New workspace',
    view.form({ action: view.to(['workspaces']) }, [
      input('Name', { name: 'name', required: true, maxlength: 120 }),
      input(
        'Id',
        { name: 'id', required: true, pattern: '[A-Za-z0-9._:\\-]{1,128}', autocomplete: 'off' },
        'It stands in links and in CI, and cannot be changed. Use letters, digits and any of . _ : -',
      ),
      button('Create the workspace'),
    ]),
  );

export const workspacePages: Pages<'visits' | 'workspaces'> = (app, { visits, workspaces }) => {
  const schema = { querystring: Type.Object({ page: PageNumber }) };

  app.get('/workspaces', { schema, config: { permission: [] } }, async ({ actor, query, view }, reply) => {
    const reached = await visits.workspacesOf(actor);
    const isReached = new Set(reached.map(({ id }) => id));
    // Whoever may create a workspace may administer them all.
    const administered = view.may(api.createWorkspace) ? await workspaces.list(actor) : [];
    const others = administered.filter(({ id, kind }) => kind !== 'personal' && !isReached.has(id));
    const nameOf = ({ id, name }: ReachedWorkspace): Html =>
      isReached.has(id)
        ? html`${link(name, view.at(pagePath(id, ['enter'])))} ${id === actor.workspaceId && badge('main', 'current')}`
        : html`${link(name, view.at(pagePath(id, ['settings', 'members'])))} ${badge('idle', 'settings only')}`;
    const { items, pager } = numberedPage(view, [...reached, ...others], query.page);
    return reply.page({ title: 'Workspaces' }, [
      title('Workspaces', { below: 'Each has its own builds, traces and settings.' }),
      view.may(api.createWorkspace) && newWorkspaceForm(view),
      table(
        ['Name', 'Id'],
        items.map((workspace) => [nameOf(workspace), html`<code>${workspace.id}</code>`]),
      ),
      pager,
      actor.origin?.credential === 'session' &&
        html`<p class="muted">To join another, give its administrator your e-mail address or your user id, <code>${actor.userId}</code>.</p>`,
    ]);
  });

  app.post('/workspaces', standingFor(api.createWorkspace), async ({ actor, form, view }, reply) => {
    const request = asInput(api.createWorkspace.body, {
      workspaceId: form.text('id'),
      name: form.text('name'),
    });
    const { id, name } = await workspaces.create(actor, request);
    const next = pagePath(id, actor.isLocal ? ['enter'] : ['settings', 'members']);
    return reply.seeOther(view.at(next), `${name} is created.`);
  });
};
