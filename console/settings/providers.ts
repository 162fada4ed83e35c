import { Type } from 'typebox';
import * as api from '../../schemas/generated/providers.js';
import { getRuntimeHealth } from '../../schemas/generated/runtime.js';
import type { Actor } from '../../services/access/index.js';
import { html } from '../../services/analysis/html/html.js';
import { note, table } from '../../services/analysis/html/page.js';
import { aiPolicyOf } from '../../services/platform/ai-policy.js';
import { connectionInUse } from '../../services/providers/index.js';
import { button, filters, hidden, select } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { badge, empty, link, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { settingsPage, stacked } from './frame.js';
import { changeIn, DRAFTS, providerFields, providerPath, type Draft } from './provider-form.js';

const Start = Type.Object({ from: Type.Enum([...DRAFTS.keys()]) });
/** Without an address, the key of another service would be sent to OpenAI or Anthropic. */
const StartWithAddress = Type.Object({ ...Start.properties, baseUrl: Type.String() });

export const providerListPages: Pages<'providers' | 'config'> = (app, { providers, config }) => {
  const profiles = providers.profiles.workspace;
  const { disabledReason } = aiPolicyOf(config.ai);

  async function whoAnswers(actor: Actor, view: View, active?: api.ProviderProfile): Promise<string> {
    if (disabledReason) return 'No model is called';
    if (active) return `Questions go to ${active.name}`;
    const engine = view.may(getRuntimeHealth) ? await providers.describe(actor) : undefined;
    if (engine?.source === 'default') return 'The built-in analyst answers questions';
    return engine?.source === 'env' && engine.model
      ? `Questions go to the server's default, ${engine.model}`
      : 'No provider of this workspace is in use';
  }

  app.get('/providers', standingFor(api.listProviders), async ({ actor, view }, reply) => {
    const all = await profiles.list(actor);
    const rows = all.map((profile) => [
      html`${link(profile.name, view.to(providerPath(profile.id)))} ${profile.isActive && badge('good', 'in use')}`,
      profile.models.primary,
      connectionInUse(profile).baseUrl,
    ]);
    const services = [...DRAFTS].map(([value, { name }]): [string, string] => [value, name]);
    return settingsPage(reply, { tab: 'providers', title: 'Providers' }, [
      title(
        await whoAnswers(
          actor,
          view,
          all.find(({ isActive }) => isActive),
        ),
        {
          below:
            'A provider runs a language model. It receives questions and the results of queries, but never a trace.',
        },
      ),
      disabledReason && note('wait', disabledReason),
      filters(view.to(providerPath('new')), [
        select('Service', { name: 'from' }, services),
        button('Add a provider', 'plain'),
      ]),
      all.length > 0
        ? stacked(table(['Name', 'Model', 'Address'], rows))
        : empty(
            'This workspace has no provider.',
            'Tracehound needs none. To have a model of your choice answer questions, add one above.',
          ),
    ]);
  });

  app.get(
    '/providers/new',
    standingFor(api.createProvider, { querystring: Start }),
    ({ query, view }, reply) =>
      settingsPage(reply, { tab: 'providers', title: 'New provider' }, [
        title('New provider', {
          above: link('All providers', view.to(providerPath())),
          below: "Check the address and the models against the service's own documentation.",
        }),
        view.form({ action: view.to(providerPath()) }, [
          hidden('from', query.from),
          providerFields(DRAFTS.get(query.from) as Draft, true),
          button('Save the provider'),
        ]),
      ]),
  );

  app.post('/providers', standingFor(api.createProvider), async (request, reply) => {
    const { actor, form, view } = request;
    const { from } = asInput(StartWithAddress, { from: form.text('from'), baseUrl: form.text('baseUrl') });
    const draft = DRAFTS.get(from) as Draft;
    const change = changeIn(form, draft);
    const wanted = {
      ...change,
      type: draft.type,
      connection: { ...draft.connection, ...change.connection },
    };
    const { id, name } = await profiles.create(actor, asInput(api.NewProvider, wanted));
    request.made = { id, name };
    return reply.seeOther(
      view.to(providerPath(id)),
      'The provider is saved. Test it, and then put it in use.',
    );
  });
};
