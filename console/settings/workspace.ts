// A workspace's name, quotas and retention.
import * as api from '../../schemas/generated/tenants.js';
import { formatNumber, formatValue } from '../../services/analysis/format.js';
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { cards, section } from '../../services/analysis/html/page.js';
import type { QuotaUse } from '../../services/quotas/index.js';
import { button, input } from '../kit/controls.js';
import { asInput, type Form } from '../kit/forms.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { title } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { settingsPage } from './frame.js';

const MIB = 2 ** 20;

/** `scale` is how many of the policy's units make one of the field's. */
type Fields<Policy> = Record<keyof Policy, { label: string; hint: string; scale?: number }>;

const QUOTAS: Fields<api.QuotaPolicy> = {
  maxTraceBytes: { label: 'Largest trace, in MiB', hint: 'A larger upload is refused.', scale: MIB },
  maxWorkspaceTraceBytes: {
    label: 'Storage, in MiB',
    hint: 'For traces, builds and other uploads.',
    scale: MIB,
  },
  monthlyRunLimit: { label: 'Runs in a month', hint: 'Such as gates, batches and questions.' },
  maxConcurrentRuns: { label: 'Runs at once', hint: 'One more is refused until another ends.' },
};

const RETENTION: Fields<api.RetentionPolicy> = {
  traceRetentionDays: { label: 'Days to keep traces', hint: 'A build keeps its measurements.' },
  reportRetentionDays: { label: 'Days to keep reports', hint: 'And finished runs, such as gates.' },
  defaultRetentionDays: {
    label: 'Days to keep by default',
    hint: 'For either that is blank, and for builds before the latest 500 of a branch and device.',
  },
};

function inputsFor<Policy extends Partial<Record<string, number | null>>>(
  fields: Fields<Policy>,
  policy: Policy | null,
  limits: { min: number; max?: number; placeholder: string },
): Html {
  const inputs = Object.entries(fields).map(([name, { label, hint, scale }]) => {
    const stored = policy?.[name];
    const value = typeof stored === 'number' ? stored / (scale ?? 1) : undefined;
    return input(label, { ...limits, name, type: 'number', step: scale ? 'any' : 1, value }, hint);
  });
  return html`<div class="columns">${inputs}</div>`;
}

const policyIn = (form: Form, fields: Fields<Record<string, unknown>>): object =>
  Object.fromEntries(
    Object.entries(fields).map(([name, { scale }]) => {
      const value = form.number(name);
      // Rounding down could turn a tiny limit into none allowed, and a negative one into a valid one.
      return [name, scale && value !== undefined && value > 0 ? Math.ceil(value * scale) : value];
    }),
  );

function usage({ quotaPolicy, traceCount }: api.Workspace, used: QuotaUse, hasQuotas: boolean): Content {
  const inMib = (bytes: number): string => formatValue(bytes / MIB, 'MiB');
  const outOf = (limit: number | null | undefined, format: (value: number) => string): string =>
    typeof limit === 'number' ? `of ${format(limit)}` : 'no quota';
  return cards([
    { label: 'Traces', value: formatNumber(traceCount) },
    {
      label: 'Stored',
      value: inMib(used.storedBytes),
      detail: hasQuotas ? outOf(quotaPolicy?.maxWorkspaceTraceBytes, inMib) : undefined,
    },
    ...(hasQuotas
      ? [
          {
            label: 'Runs this month',
            value: formatNumber(used.runsThisMonth),
            detail: outOf(quotaPolicy?.monthlyRunLimit, formatNumber),
          },
        ]
      : []),
  ]);
}

const formFor = (view: View, part: string, content: Content, isInline = false): Html =>
  view.form({ action: view.to(['settings', 'workspace', part]), isInline }, content);

export const policyPages: Pages<'workspaces'> = (app, { workspaces }) => {
  app.get('/workspace', standingFor(api.updateWorkspacePolicies), async ({ actor, view }, reply) => {
    const { workspace, used } = await workspaces.own(actor);
    const { id, name, quotaPolicy, retentionPolicy } = workspace;
    const naming = [
      input('Name', { name: 'name', value: name, required: true, maxlength: 120 }),
      button('Rename', 'plain'),
    ];
    const quotas = [
      inputsFor(QUOTAS, quotaPolicy, { min: 0, placeholder: 'No limit' }),
      button('Save the quotas', 'plain'),
    ];
    const retention = [
      inputsFor(RETENTION, retentionPolicy, { min: 1, max: 36_500, placeholder: 'Not set' }),
      button('Save, and delete what is older', 'danger'),
    ];
    return settingsPage(reply, { tab: 'workspace', title: 'Workspace' }, [
      title(name, {
        below: html`Its id is <code>${id}</code>, in the tenant <code>${actor.tenantId}</code>.`,
      }),
      usage(workspace, used, !actor.isLocal),
      formFor(view, 'name', naming, true),
      // Local mode applies no quota.
      !actor.isLocal &&
        section(
          'Quotas',
          formFor(view, 'quotas', quotas),
          'They count from the next request. Nothing that is stored is removed.',
        ),
      section(
        'Retention',
        formFor(view, 'retention', retention),
        'With no period, everything is kept. A period applies at once, and what it deletes cannot be brought back.',
      ),
    ]);
  });

  function saving(
    part: string,
    operation: typeof api.updateWorkspace,
    changeIn: (form: Form) => object,
    notice: string,
  ): void {
    app.post(`/workspace/${part}`, standingFor(operation), async ({ actor, form, view }, reply) => {
      await workspaces.update(actor, asInput(api.WorkspaceChange, changeIn(form)));
      return reply.seeOther(view.to(['settings', 'workspace']), notice);
    });
  }

  const policies = api.updateWorkspacePolicies;
  saving('name', api.updateWorkspace, (form) => ({ name: form.text('name') ?? '' }), 'The name is saved.');
  saving('quotas', policies, (form) => ({ quotaPolicy: policyIn(form, QUOTAS) }), 'The quotas are saved.');
  saving(
    'retention',
    policies,
    (form) => ({ retentionPolicy: policyIn(form, RETENTION) }),
    'The periods are saved.',
  );
};
