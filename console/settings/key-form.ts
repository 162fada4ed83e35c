// The form for a new key, which offers only what its maker can grant.
import { NewApiKey } from '../../schemas/generated/access.js';
import { can, canGrant, DEFAULT_SCOPES, permissionsOfKey, type Actor } from '../../services/access/index.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Html } from '../../services/analysis/html/html.js';
import { folded } from '../../services/analysis/html/page.js';
import { CodedError } from '../../services/platform/errors.js';
import { button, checkbox, input, select } from '../kit/controls.js';
import { asInput, type Form } from '../kit/forms.js';
import type { View } from '../kit/view.js';
import { grantableRoles } from './roles.js';

const DAY_MS = 86_400_000;
const LIFETIMES_IN_DAYS = [1, 7, 30, 90, 365];
const [FOR_CI, ONLY_SCOPES] = ['ci', 'scopes'];

type Option = [value: string, text: string];

const mayGrantScopes = (actor: Actor, scopes: string[]): boolean =>
  canGrant(actor, permissionsOfKey({ roles: [], scopes }));

const rightsFor = (actor: Actor): Option[] => [
  ...(mayGrantScopes(actor, DEFAULT_SCOPES) ? [[FOR_CI, 'CI: upload builds, and run gates'] as Option] : []),
  ...grantableRoles(actor),
  [ONLY_SCOPES, 'Only the scopes that are ticked below'],
];

const lifetimesFor = ({ keyExpiresAt = Infinity }: Actor): Option[] => [
  ['', keyExpiresAt === Infinity ? 'Never' : 'With the key that you signed in with'],
  ...LIFETIMES_IN_DAYS.filter((days) => Date.now() + days * DAY_MS < keyExpiresAt).map((days): Option => [
    String(days),
    `In ${counted(days, 'day')}`,
  ]),
];

export function keyForm(view: View, actor: Actor): Html {
  const scopes = [...actor.permissions].filter((scope) => mayGrantScopes(actor, [scope])).sort();
  const owners: Option[] = [
    ['', 'You: it follows your role, and ends if you leave'],
    ['nobody', 'The workspace: it outlives your membership, as CI needs'],
  ];
  return view.form({ action: view.to(['settings', 'keys']) }, [
    input(
      'Name',
      { name: 'name', required: true, maxlength: 120, autocomplete: 'off' },
      'Say what will use it.',
    ),
    select('Rights', { name: 'rights' }, rightsFor(actor)),
    folded(
      'Further scopes',
      html`<div class="columns">${scopes.map((value) => checkbox(html`<code>${value}</code>`, { name: 'scopes', value }))}</div>`,
    ),
    select('Expires', { name: 'days' }, lifetimesFor(actor)),
    actor.memberId && select('Belongs to', { name: 'owner' }, owners),
    can(actor, 'tenant:manage') && checkbox('It reaches every workspace', { name: 'isTenantWide' }),
    html`<p>${button('Create the key')}</p>`,
  ]);
}

/** It ends local mode, so with fewer rights it would lock its maker out. */
export const firstKeyForm = (view: View): Html =>
  view.form({ action: view.to(['settings', 'keys']) }, [
    input('Name', { name: 'name', required: true, maxlength: 120, value: 'Administrator' }),
    button('End local mode', 'danger'),
  ]);

export function keyAskedFor({ fields, text, number }: Form, actor: Actor): NewApiKey {
  const name = text('name');
  if (actor.isLocal) return asInput(NewApiKey, { name, scopes: '*', workspaceId: null });
  const [rights = ONLY_SCOPES, days] = [text('rights'), number('days')];
  const ticked = fields.getAll('scopes').filter((scope) => /\w/.test(scope));
  // The service would give a key with no rights the usual ones.
  if (rights === ONLY_SCOPES && ticked.length === 0)
    throw new CodedError(
      'invalid_request',
      'Tick at least one of the further scopes, or choose other rights.',
    );
  return asInput(NewApiKey, {
    name,
    roles: rights === FOR_CI || rights === ONLY_SCOPES ? [] : [rights],
    scopes: rights === FOR_CI ? [...DEFAULT_SCOPES, ...ticked] : ticked,
    expiresAt: days === undefined ? undefined : Date.now() + days * DAY_MS,
    ownerUserId: text('owner') === 'nobody' ? null : undefined,
    workspaceId: text('isTenantWide') ? null : undefined,
  });
}
