// One of the workspace's providers.
import type { FastifyReply } from 'fastify';
import * as api from '../../schemas/generated/providers.js';
import { formatValue } from '../../services/analysis/format.js';
import { html, type Html } from '../../services/analysis/html/html.js';
import { aiPolicyOf } from '../../services/platform/ai-policy.js';
import { button, confirming } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { badge, link, title } from '../kit/parts.js';
import { action, settingsPage } from './frame.js';
import { changeIn, providerFields, providerPath } from './provider-form.js';

const verdictOf = ({ success, latencyMs, error }: api.ProviderTestResult): Html =>
  success
    ? html`<p class="note good notice" role="status">The model called a tool and read its result, in ${formatValue(latencyMs, 'ms')}.</p>`
    : html`<p class="note bad notice" role="alert">The test failed. ${error}</p>`;

export const providerPages: Pages<'providers' | 'config'> = (app, { providers, config }) => {
  const profiles = providers.profiles.workspace;
  const { aiEnabled } = aiPolicyOf(config.ai);

  async function show(
    reply: FastifyReply,
    id: string,
    tested?: api.ProviderTestResult,
  ): Promise<FastifyReply> {
    const { actor, view } = reply.request;
    const profile = await profiles.get(actor, id);
    const { name, isActive } = profile;
    return settingsPage(reply, { tab: 'providers', title: name }, [
      title(html`${name} ${isActive && badge('good', 'in use')}`, {
        above: link('All providers', view.to(providerPath())),
        actions: [
          aiEnabled && action(view, ['providers', id, 'test'], 'Test'),
          isActive
            ? action(view, ['providers', 'deactivate'], 'Stop using it')
            : action(view, ['providers', id, 'activate'], 'Use it', 'primary'),
        ],
      }),
      tested && verdictOf(tested),
      view.form({ action: view.to(providerPath(id)) }, [
        providerFields(profile, false),
        html`<p>${button('Save the provider', 'plain')}</p>`,
      ]),
      !isActive &&
        confirming(
          view,
          ['settings', 'providers', id, 'delete'],
          'Delete',
          'Its stored key is deleted with it.',
          'Delete the provider',
        ),
    ]);
  }

  app.get('/providers/:id', standingFor(api.getProvider, BY_ID), ({ params }, reply) =>
    show(reply, params.id),
  );

  app.post(
    '/providers/:id/test',
    standingFor(api.testProvider, BY_ID),
    async ({ actor, params, abandoned }, reply) =>
      show(reply, params.id, await providers.test(actor, 'workspace', params.id, abandoned)),
  );

  app.post(
    '/providers/:id',
    standingFor(api.updateProvider, BY_ID),
    async ({ actor, params: { id }, form, view }, reply) => {
      await profiles.update(
        actor,
        id,
        asInput(api.ProviderChange, changeIn(form, await profiles.get(actor, id))),
      );
      return reply.seeOther(view.to(providerPath(id)), 'The provider is saved.');
    },
  );

  app.post(
    '/providers/:id/activate',
    standingFor(api.activateProvider, BY_ID),
    async ({ actor, params, view }, reply) => {
      await profiles.activate(actor, params.id);
      return reply.seeOther(view.to(providerPath()), 'The provider is in use.');
    },
  );

  app.post('/providers/deactivate', standingFor(api.deactivateProvider), async ({ actor, view }, reply) => {
    await profiles.activate(actor);
    return reply.seeOther(view.to(providerPath()), 'The provider is no longer in use.');
  });

  app.post(
    '/providers/:id/delete',
    standingFor(api.deleteProvider, BY_ID),
    async ({ actor, params, view }, reply) => {
      await profiles.remove(actor, params.id);
      return reply.seeOther(view.to(providerPath()), 'The provider is deleted.');
    },
  );
};
