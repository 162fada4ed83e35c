import { Type } from 'typebox';
import * as api from '../../schemas/generated/gates/builds.js';
import { createGate } from '../../schemas/generated/gates/gates.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { folded, note, section, table } from '../../services/analysis/html/page.js';
import { shortCommit } from '../../services/gates/core/index.js';
import type { Neighbours } from '../../services/gates/index.js';
import { confirming, linkButton } from '../kit/controls.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { link, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { alertCards } from './alerts.js';
import { gateCards, sideIdsOf } from './gates.js';
import { measurements } from './measurements.js';
import {
  AMONG_BENCHMARKS,
  branchLink,
  buildLink,
  commitLink,
  compareButton,
  dotted,
  sourceLink,
} from './parts.js';

const MAX = { gates: 5, alertsRead: 100, skipped: 100 };

const heading = (view: View, build: api.Build, { earlier, later }: Neighbours): Content => [
  title(build.subject ?? `The build of ${shortCommit(build.commit)}`, {
    above: link('Builds', view.to(['builds'])),
    below: dotted(
      [commitLink(view, build.branch, build.commit), ' on ', branchLink(view, build.branch)],
      build.author,
      build.label,
      when(build.createdAt),
      sourceLink(build),
    ),
    actions: view.may(createGate) && [
      earlier &&
        compareButton(
          view,
          'Compare with the one before',
          { baseline: earlier.id, candidate: build.id },
          'primary',
        ),
      linkButton('Compare with…', view.to(['builds'], { candidate: build.id })),
    ],
  }),
  html`<p class="muted">${dotted(earlier && ['Before it: ', buildLink(view, earlier)], later && ['After it: ', buildLink(view, later)])}</p>`,
];

const skippedFiles = ({ skipped }: api.Build): Content =>
  skipped.length > 0 && [
    skipped.some(({ holdsBenchmarks }) => holdsBenchmarks) &&
      note('wait', 'A file with results could not be read, so no gate on this build can pass.'),
    folded(
      `${counted(skipped.length, 'file')} that it did not use`,
      table(
        ['File', 'Reason'],
        skipped.slice(0, MAX.skipped).map(({ filename, reason }) => [filename, reason]),
      ),
    ),
  ];

function decisions(view: View, { id, acceptedAt }: api.Build, mayDelete: boolean): Content {
  return html`<div class="row decisions">${[
    acceptedAt === undefined &&
      view.may(api.acceptBuild) &&
      confirming(
        view,
        ['builds', id, 'accept'],
        'Accept this build…',
        'The level of its benchmarks then starts here, and the open alerts that it had met are accepted. This cannot be undone.',
        'Accept',
        'primary',
      ),
    mayDelete &&
      confirming(
        view,
        ['builds', id, 'delete'],
        'Delete this build…',
        'Its traces go with it. This cannot be undone.',
        'Delete',
      ),
  ]}</div>`;
}

export const buildPage: Pages<'alerts' | 'builds' | 'gates'> = (app, { alerts, builds, gates }) => {
  const schema = { ...BY_ID, querystring: Type.Object(AMONG_BENCHMARKS) };

  app.get(
    '/builds/:id',
    standingFor(api.getBuild, schema),
    async ({ actor, params, query, view, abandoned }, reply) => {
      const build = await builds.get(actor, params.id, abandoned);
      const { id, branch, commit, acceptedAt } = build;
      const own = await gates.list(actor, { buildId: id, limit: MAX.gates });
      const turned = (await alerts.list(actor, { branch, limit: MAX.alertsRead })).alerts.filter(
        ({ changes }) =>
          changes.some(
            ({ firstBadCommit, fixedCommit }) => commit === firstBadCommit || commit === fixedCommit,
          ),
      );
      return reply.page({ title: `The build of ${shortCommit(commit)}`, section: 'Builds' }, [
        heading(view, build, await builds.neighbours(actor, id)),
        acceptedAt !== undefined &&
          note('second', ['Accepted ', when(acceptedAt), ', so the level of its benchmarks starts here.']),
        skippedFiles(build),
        section('Alerts that began or ended here', turned.length > 0 && alertCards(view, turned)),
        section(
          'Gates',
          own.gates.length > 0 && [
            gateCards(view, own.gates, await builds.describe(actor, own.gates.flatMap(sideIdsOf))),
            own.nextCursor && html`<p>${link('All its gates', view.to(['gates'], { buildId: id }))}</p>`,
          ],
        ),
        section('Benchmarks', measurements(view, build, query)),
        decisions(view, build, view.may(api.deleteBuild)),
      ]);
    },
  );

  app.post(
    '/builds/:id/accept',
    standingFor(api.acceptBuild, BY_ID),
    async ({ actor, params, view }, reply) => {
      await builds.accept(actor, params.id);
      return reply.seeOther(view.to(['builds', params.id]), 'The build has been accepted.');
    },
  );

  app.post(
    '/builds/:id/delete',
    standingFor(api.deleteBuild, BY_ID),
    async ({ actor, params, view }, reply) => {
      await builds.remove(actor, params.id);
      return reply.seeOther(view.to(['builds']), 'The build has been deleted.');
    },
  );
};
