// The home page of a workspace that has no builds, and the sample history that it offers.
import { createBuild, deleteBuild } from '../../schemas/generated/gates/builds.js';
import { uploadTrace } from '../../schemas/generated/traces.js';
import type { Actor } from '../../services/access/index.js';
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { SAMPLE_BRANCH } from '../../services/gates/index.js';
import { button } from '../kit/controls.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { copyable, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { uploadForm } from '../traces/upload.js';

const OUTPUT = 'benchmark/build/outputs/connected_android_test_additional_output';

const shellWord = (text: string): string =>
  /^[\w.:@/-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;

function ciLines({ workspaceId, isLocal }: Actor, server: string): Content {
  const lines = [
    './gradlew :benchmark:connectedBenchmarkAndroidTest',
    `tracehound gate main ${OUTPUT} \\`,
    `  --server ${shellWord(server)} --workspace ${shellWord(workspaceId)}`,
  ];
  return html`<p>Run this on <code>main</code> and on each pull request. It uploads the build, and fails if it is slower than the branch.
      ${!isLocal && html`Give the job an API key in <code>SMARTPERFETTO_API_KEY</code>.`}</p>${copyable(lines.join('\n'))}`;
}

const way = (heading: string, content: Content): Html =>
  html`<section><h2>${heading}</h2>${content}</section>`;

export const welcome = (view: View, actor: Actor, server: string): Content => [
  title('No builds have been measured yet.', {
    above: 'Are we getting slower?',
    below: "Once CI sends builds here, this page shows each benchmark's level, and what made it worse.",
  }),
  html`<div class="ways">
    ${
      view.may(createBuild) &&
      way('Look around first', [
        html`<p>Load a synthetic branch, in which one commit makes the launch slower, and see what caused it. You can remove it again.</p>`,
        view.form({ action: view.to(['sample']) }, button('Load a sample history')),
      ])
    }
    ${view.may(uploadTrace) && way('Analyse a trace', uploadForm(view))}
    ${way('Send builds from CI', ciLines(actor, server))}
  </div>`,
];

export const sampleNote = (view: View): Html =>
  html`<div class="note second sample"><p>The branch <code>${SAMPLE_BRANCH}</code> is synthetic. No device recorded it.</p>
    ${view.may(deleteBuild) && view.form({ action: view.to(['sample', 'remove']) }, button('Remove the sample', 'plain'))}</div>`;

export const samplePages: Pages<'sampleHistory'> = (app, { sampleHistory }) => {
  app.post('/sample', standingFor(createBuild), async ({ actor, view }, reply) => {
    await sampleHistory.load(actor);
    return reply.seeOther(view.to([], { branch: SAMPLE_BRANCH }));
  });

  app.post('/sample/remove', standingFor(deleteBuild), async ({ actor, view }, reply) => {
    await sampleHistory.remove(actor);
    return reply.seeOther(view.to([]), 'The sample has been removed.');
  });
};
