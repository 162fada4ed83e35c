import type { FastifyRequest } from 'fastify';
import { Type } from 'typebox';
import * as api from '../../schemas/generated/tenants.js';
import type { Actor } from '../../services/access/index.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { folded, list, note, table } from '../../services/analysis/html/page.js';
import { button, confirming, input, revealing, select } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { numberedPage, PageNumber } from '../kit/numbered-pages.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { badge, empty, link, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { naming, settingsPage, stacked } from './frame.js';
import { grantableRoles, mayGrant, ROLES } from './roles.js';

const PATH = ['settings', 'members'];
const Person = Type.Object({ person: Type.String({ pattern: '^[^\\p{Cc}\\p{Cs}]{1,320}$' }) });

const nameOf = ({ displayName, email, userId }: api.Member): string => displayName ?? email ?? userId;
const isSelf = (actor: Actor, userId: string): boolean => (actor.memberId ?? actor.userId) === userId;

function addForm(view: View, actor: Actor, hasSignIn: boolean): Content {
  const roles = grantableRoles(actor);
  const value = actor.isOutsider ? actor.memberId : undefined;
  return (
    roles.length > 0 && [
      view.form({ action: view.to(PATH), isInline: true }, [
        input(hasSignIn ? 'E-mail address or user id' : 'User id', {
          name: 'person',
          required: true,
          size: 32,
          value,
        }),
        select('Role', { name: 'role', value: 'analyst' }, roles),
        button('Add the member'),
      ]),
      folded(
        'What the roles may do',
        list(roles.map(([role, name]) => html`<b>${name}.</b> ${ROLES[role].may}`)),
      ),
    ]
  );
}

function changes(view: View, actor: Actor, member: api.Member): Html {
  const { userId, role } = member;
  const name = nameOf(member);
  const roleForm = view.form({ action: view.to([...PATH, userId]), isInline: true }, [
    select('New role', { name: 'role', value: role }, grantableRoles(actor)),
    button('Save the role'),
  ]);
  const warning = `${name} loses access to this workspace at once, and so do the keys that follow them.`;
  return html`<div class="row actions">${revealing(naming('Change', name), roleForm)}
    ${confirming(view, ['settings', 'members', userId, 'remove'], naming('Remove', name), warning, 'Remove the member')}</div>`;
}

/** One who has changed their own standing may no longer be let in here. */
const nextPage = ({ actor, view }: FastifyRequest, userId: string, role?: api.Member['role']): string =>
  !isSelf(actor, userId) || role === 'org_admin' || role === 'workspace_admin' ? view.to(PATH) : view.at('/');

export const memberPages: Pages<'members' | 'config'> = (app, { members, config }) => {
  const hasSignIn = config.access.oidc !== undefined;
  const querystring = Type.Object({ page: PageNumber });

  app.get(
    '/members',
    standingFor(api.listMembers, { querystring }),
    async ({ actor, query, view }, reply) => {
      const all = await members.list(actor);
      const isPersonal = all.some(({ role }) => role === 'personal_workspace_owner');
      const { items, pager } = numberedPage(view, all, query.page);
      const rows = items.map((member) => [
        html`${nameOf(member)} ${isSelf(actor, member.userId) && badge('main', 'you')}
        <div class="muted">${member.displayName && member.email ? member.email : member.userId}</div>`,
        ROLES[member.role].name,
        html`<span class="muted">Added ${when(member.createdAt)}</span>`,
        !isPersonal && mayGrant(actor, member.role) && changes(view, actor, member),
      ]);
      const below = hasSignIn
        ? 'A person can be added once they have signed in.'
        : "This server has no identity provider, so people sign in with keys. A member's role limits the keys that act as them.";
      return settingsPage(reply, { tab: 'members', title: 'Members' }, [
        title(all.length > 0 ? counted(all.length, 'member') : 'Members', { below }),
        actor.isOutsider &&
          note('main', 'You may administer this workspace, but only its members see its builds and traces.'),
        isPersonal
          ? note(
              'idle',
              html`A personal workspace has one member. To work with others, use ${link('a shared one', view.at('/workspaces'))}.`,
            )
          : addForm(view, actor, hasSignIn),
        all.length > 0
          ? [stacked(table(['Person', 'Role', 'Since', 'Actions'], rows)), pager]
          : empty('This workspace has no members yet.', 'Add one above by their address or id.'),
      ]);
    },
  );

  async function put(request: FastifyRequest, userId: string): Promise<[link: string, notice: string]> {
    const change = asInput(api.MemberChange, { role: request.form.text('role') ?? '' });
    const member = await members.put(request.actor, userId, change);
    return [
      nextPage(request, userId, member.role),
      `${nameOf(member)} now has the role ${ROLES[member.role].name}.`,
    ];
  }

  app.post('/members', standingFor(api.putMember), async (request, reply) => {
    const { person } = asInput(Person, { person: request.form.text('person') });
    return reply.seeOther(...(await put(request, await members.idOf(request.actor, person))));
  });

  app.post('/members/:id', standingFor(api.putMember, BY_ID), async (request, reply) =>
    reply.seeOther(...(await put(request, request.params.id))),
  );

  app.post('/members/:id/remove', standingFor(api.removeMember, BY_ID), async (request, reply) => {
    await members.remove(request.actor, request.params.id);
    return reply.seeOther(nextPage(request, request.params.id), 'The member is removed.');
  });
};
