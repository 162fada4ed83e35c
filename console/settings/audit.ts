import { Type } from 'typebox';
import * as api from '../../schemas/generated/tenants.js';
import { can } from '../../services/access/index.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { folded, table } from '../../services/analysis/html/page.js';
import { button, filters, input, linkButton, select } from '../kit/controls.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { empty, link, olderLink, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { exactly, settingsPage, stacked } from './frame.js';

const PATH = ['settings', 'audit'];
const PER_PAGE = 30;

const CATEGORIES: Record<api.AuditCategory, string> = {
  sign_in: 'Sign-ins',
  grant: 'Members and keys',
  configuration: 'Changes of settings',
  deletion: 'Deletions',
  export: 'Exports and downloads',
};

/** The actions whose ids do not read as words. */
const ACTIONS = new Map(
  Object.entries({
    finishSignIn: 'Sign in',
    signInWithKey: 'Sign in with a key',
    putMember: "Set a member's role",
  }),
);

const wordsFor = (action: string): string =>
  ACTIONS.get(action) ??
  action
    .replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/\bapi\b/, 'API')
    .replace(/^./, (letter) => letter.toUpperCase());

const textIn = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** The id of the member or key that an event is about. */
const targetOf = ({ details }: api.AuditEvent): string | undefined => textIn(details.userId ?? details.id);

function rowOf(view: View, event: api.AuditEvent, names: Map<string, string>): Content[] {
  const { userId, details, origin, createdAt } = event;
  const key = names.get(origin.credential ?? '');
  const person = names.get(userId) ?? key ?? userId;
  const target = names.get(targetOf(event) ?? '') ?? textIn(details.name);
  const record = { action: event.action, userId, ...origin, details };
  return [
    exactly(createdAt),
    html`${link(person, view.here({ userId, cursor: undefined }))}${key && key !== person && html`<div class="muted">by the key ${key}</div>`}`,
    folded(
      html`${wordsFor(event.action)}${target && html`: <b>${target}</b>`}`,
      html`<pre>${JSON.stringify(record, undefined, 2)}</pre>`,
    ),
  ];
}

export const auditPage: Pages<'audit' | 'visits'> = (app, { audit, visits }) => {
  const { category, userId, cursor } = api.listAuditEvents.querystring.properties;
  const querystring = Type.Object({ category, userId, cursor, in: Type.Optional(Type.Literal('all')) });

  app.get(
    '/audit',
    standingFor(api.listAuditEvents, { querystring }),
    async ({ actor, query, view }, reply) => {
      const seesAll = can(actor, 'tenant:manage');
      const isOfAll = seesAll && query.in === 'all';
      const { events, nextCursor } = await audit.list(actor, {
        workspaceId: isOfAll ? undefined : actor.workspaceId,
        category: query.category,
        userId: query.userId,
        cursor: query.cursor,
        limit: PER_PAGE,
      });
      const ids = events.flatMap((event) => [event.userId, event.origin.credential, targetOf(event)]);
      const names = await visits.namesOf(actor, ids);
      const rows = events.map((event) => [
        ...rowOf(view, event, names),
        ...(isOfAll ? [event.workspaceId] : []),
      ]);
      const isNarrowed = query.category ?? query.userId ?? query.cursor;
      return settingsPage(reply, { tab: 'audit', title: 'Audit log' }, [
        title('Audit log', { below: 'Who did what, newest first. Nobody can change or delete an entry.' }),
        filters(view.to(PATH), [
          select('Kind', { name: 'category', value: query.category }, [
            ['', 'All'],
            ...Object.entries(CATEGORIES),
          ]),
          input('User id', { name: 'userId', value: query.userId, placeholder: 'Anybody' }),
          seesAll &&
            select('Workspace', { name: 'in', value: query.in }, [
              ['', 'This one'],
              ['all', 'All'],
            ]),
          button('Filter', 'plain'),
          isNarrowed && linkButton('Show all', view.to(PATH, { in: query.in }), 'quiet'),
        ]),
        rows.length > 0
          ? [
              stacked(table(['When', 'Who', 'What', ...(isOfAll ? ['Workspace'] : [])], rows)),
              olderLink(view, nextCursor),
            ]
          : empty(
              isNarrowed ? 'No entry matches.' : 'Nothing has been recorded yet.',
              isNarrowed
                ? 'Widen the filters, or choose Show all.'
                : 'Grants, deletions, exports and changes of settings will be listed here.',
            ),
      ]);
    },
  );
};
