import { Type } from 'typebox';
import { listBuilds, type Build } from '../../schemas/generated/gates/builds.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { table } from '../../services/analysis/html/page.js';
import { distinct } from '../../services/platform/collections.js';
import { button, filters, hidden, input, linkButton, select } from '../kit/controls.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { badge, empty, link, olderLink, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { branchLink, buildLink, compareButton, dotted } from './parts.js';

const querystring = Type.Object({
  ...listBuilds.querystring.properties,
  /** The build for which a baseline is being chosen. */
  candidate: Type.Optional(Type.String({ maxLength: 200 })),
});

/** Pages and git show only the beginning of a hash. */
const SHORT_HASH = /^[\da-f]{7,39}$/;

const devicesOf = ({ device, benchmarks }: Build): string[] =>
  distinct(benchmarks.map((benchmark) => (benchmark.device ?? device)?.name));

function describeDevices(build: Build): string | undefined {
  const names = devicesOf(build);
  return names.length > 1 ? counted(names.length, 'device') : names[0];
}

function buildTable(view: View, builds: Build[], candidate: Build | undefined): Content {
  const choice = ({ id, commit }: Build): Content =>
    id === candidate?.id
      ? badge('main', 'Candidate')
      : compareButton(view, html`Compare<span class="unseen"> with ${commit}</span>`, {
          baseline: id,
          candidate: candidate?.id ?? '',
        });
  return table(
    [...(candidate ? ['Baseline'] : []), 'Commit', 'Branch', 'Device', 'Uploaded', 'Benchmarks'],
    builds.map((build) => [
      ...(candidate ? [choice(build)] : []),
      html`<div class="subject">${buildLink(view, build)} ${build.subject} ${build.acceptedAt !== undefined && badge('second', 'Accepted')}
        <div class="muted">${dotted(build.author, build.label)}</div></div>`,
      html`<span class="unbroken">${branchLink(view, build.branch)}</span>`,
      describeDevices(build),
      when(build.createdAt),
      build.isAbridged ? undefined : build.benchmarks.length,
    ]),
  );
}

export const buildList: Pages<'builds'> = (app, { builds }) => {
  app.get(
    '/builds',
    standingFor(listBuilds, { querystring }),
    async ({ actor, query, view, abandoned }, reply) => {
      const { candidate: candidateId, ...filter } = query;
      const { branch, commit, device } = filter;
      const candidate =
        candidateId === undefined ? undefined : await builds.get(actor, candidateId, abandoned);
      const byPrefix = commit !== undefined &&
        SHORT_HASH.test(commit) && { commit: undefined, commitPrefix: commit };
      const page = await builds.list(actor, { ...filter, ...byPrefix });
      const isNarrowed = [branch, commit, device].some((given) => given !== undefined);
      return reply.page({ title: 'Builds', section: 'Builds' }, [
        candidate
          ? title('Choose a build to compare with', {
              below: ['The candidate is ', buildLink(view, candidate), ` on ${candidate.branch}.`],
              actions: linkButton('Cancel', view.to(['builds', candidate.id])),
            })
          : title('Builds', {
              below: 'Each is what one CI job measured. Open one to compare it with any other.',
            }),
        (isNarrowed || page.builds.length > 0) &&
          filters(view.to(['builds']), [
            hidden('candidate', candidateId),
            input('Branch', { name: 'branch', value: branch }),
            input('Commit', { name: 'commit', value: commit }),
            select('Device', { name: 'device', value: device }, [
              ['', 'All devices'],
              ...distinct([device, ...page.builds.flatMap(devicesOf)]),
            ]),
            button('Filter', 'plain'),
          ]),
        page.builds.length > 0
          ? buildTable(view, page.builds, candidate)
          : isNarrowed
            ? empty('No build matches.', [
                "Give the branch's whole name and at least 7 digits of a hash, or ",
                link('show all builds', view.to(['builds'], { candidate: candidateId })),
                '.',
              ])
            : empty('There are no builds yet.', [
                link('The home page', view.to([])),
                ' has the lines that send them from CI.',
              ]),
        olderLink(view, page.nextCursor),
      ]);
    },
  );
};
