import type { FastifyReply } from 'fastify';
import { Type } from 'typebox';
import { originOf } from '../../plugins/credentials.js';
import { signInCookies } from '../../plugins/sign-in-cookies.js';
import * as api from '../../schemas/generated/access.js';
import { canGrant, permissionsToRevoke, type Actor } from '../../services/access/index.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { folded, table } from '../../services/analysis/html/page.js';
import { confirming, linkButton, revealing } from '../kit/controls.js';
import { numberedPage, PageNumber } from '../kit/numbered-pages.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { badge, empty, link, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { naming, settingsPage, shownOnce, stacked } from './frame.js';
import { firstKeyForm, keyAskedFor, keyForm } from './key-form.js';
import { ROLES } from './roles.js';

const PATH = ['settings', 'keys'];
const FRAME = { tab: 'keys', title: 'API keys' } as const;
const MAX_UNFOLDED_SCOPES = 4;

const isLive = ({ revokedAt, expiresAt = Infinity }: api.ApiKey): boolean =>
  !revokedAt && expiresAt > Date.now();

function rightsOf({ roles = [], scopes }: api.ApiKey): Content {
  if (scopes.includes('*')) return 'Everything';
  const all = [...roles.map((role) => ROLES[role].name), ...scopes].join(', ');
  return scopes.length > MAX_UNFOLDED_SCOPES ? folded(counted(scopes.length, 'scope'), all) : all;
}

function endOf({ revokedAt, expiresAt }: api.ApiKey): Content {
  if (revokedAt) return html`Revoked ${when(revokedAt)}`;
  if (!expiresAt) return 'Never expires';
  return html`${expiresAt > Date.now() ? 'Expires' : 'Expired'} ${when(expiresAt)}`;
}

function rowOf(view: View, actor: Actor, key: api.ApiKey, names: Map<string, string>): Content[] {
  const isInUse = key.id === actor.origin?.credential;
  const holder = key.memberId ?? key.ownerUserId;
  const warning = `Whatever uses ${key.name} is refused at once${isInUse ? ', and you are signed out' : ''}. This cannot be undone.`;
  return [
    html`${key.name} ${isInUse && badge('main', 'you use it')} ${!key.workspaceId && badge('second', 'every workspace')}
      <div class="muted">${key.id}</div>`,
    [rightsOf(key), holder && html`<div class="muted">Belongs to ${names.get(holder) ?? holder}</div>`],
    html`${key.lastUsedAt ? html`Used ${when(key.lastUsedAt)}` : 'Never used'}<div class="muted">${endOf(key)}</div>`,
    isLive(key) &&
      view.may(api.revokeApiKey) &&
      canGrant(actor, permissionsToRevoke(key)) &&
      confirming(
        view,
        ['settings', 'keys', key.id, 'revoke'],
        naming('Revoke', key.name),
        warning,
        'Revoke the key',
      ),
  ];
}

const localPage = (view: View): Content => [
  title('This server needs no key', { below: 'It is in local mode, and answers only this machine.' }),
  html`<p>The first key turns it into a team's server for good: from then on, every person and program needs a key.
    That key has every right and keeps what you have stored, and this browser is signed in with it.</p>`,
  revealing('Share this server', firstKeyForm(view)),
];

export const keyPages: Pages<'apiKeys' | 'access' | 'visits' | 'config'> = (app, services) => {
  const { apiKeys, access, visits } = services;
  const cookies = signInCookies(services.config.access);
  const querystring = Type.Object({ show: Type.Optional(Type.Literal('ended')), page: PageNumber });

  app.get('/keys', standingFor(api.listApiKeys, { querystring }), async ({ actor, query, view }, reply) => {
    if (actor.isLocal) return settingsPage(reply, FRAME, localPage(view));
    const all = await apiKeys.list(actor);
    const [live, ended] = [all.filter(isLive), all.filter((key) => !isLive(key))];
    const { items, pager } = numberedPage(view, query.show ? ended : live, query.page);
    const names = await visits.namesOf(
      actor,
      items.map((key) => key.memberId ?? key.ownerUserId),
    );
    const rows = items.map((key) => rowOf(view, actor, key, names));
    const others = query.show
      ? link('Show the live keys', view.to(PATH))
      : ended.length > 0 &&
        link(`Show ${counted(ended.length, 'key')} that ended`, view.to(PATH, { show: 'ended' }));
    return settingsPage(reply, FRAME, [
      title(query.show ? counted(ended.length, 'ended key') : counted(live.length, 'live key'), {
        below: 'A key lets in CI, a script, or a person who signs in with it.',
      }),
      view.may(api.createApiKey) && revealing('New key', keyForm(view, actor)),
      rows.length > 0
        ? [stacked(table(['Name', 'Rights', 'Use', 'Actions'], rows)), pager]
        : empty(
            'There is no such key here.',
            'CI needs one to upload builds. An administrator makes it with New key.',
          ),
      others && html`<p>${others}</p>`,
    ]);
  });

  /** The local user's access ends with the first key. */
  async function signInWith(reply: FastifyReply, token: string): Promise<void> {
    const key = await access.identify(token);
    cookies.keepSession(reply, await visits.exchange(key, undefined, originOf(reply.request)));
  }

  app.post('/keys', standingFor(api.createApiKey), async ({ actor, form, view }, reply) => {
    const { apiKey, token } = await apiKeys.create(actor, keyAskedFor(form, actor));
    if (actor.isLocal) await signInWith(reply, token);
    return settingsPage(reply, { ...FRAME, title: 'New key' }, [
      title(`The key ${apiKey.name} is ready`, {
        below: apiKey.expiresAt && html`It ends ${when(apiKey.expiresAt)}.`,
      }),
      shownOnce(token),
      html`<p>Give it to the command line or CI as <code>SMARTPERFETTO_API_KEY</code>, or enter it on the sign-in page.</p>
        <p>${linkButton('Back to the keys', view.to(PATH))}</p>`,
    ]);
  });

  app.post(
    '/keys/:id/revoke',
    standingFor(api.revokeApiKey, BY_ID),
    async ({ actor, params, view }, reply) => {
      const { name } = await apiKeys.revoke(actor, params.id);
      return reply.seeOther(view.to(PATH), `The key ${name} is revoked.`);
    },
  );
};
