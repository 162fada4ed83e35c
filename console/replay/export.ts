// Exports any kind of run. The API serves the preview's files and its ZIP.
import type { FastifyReply } from 'fastify';
import { Type } from 'typebox';
import * as api from '../../schemas/generated/replay/replay.js';
import type { Actor } from '../../services/access/index.js';
import type { Content } from '../../services/analysis/html/html.js';
import { note } from '../../services/analysis/html/page.js';
import { hasEnded, type Run } from '../../services/runs/index.js';
import { asInput } from '../kit/forms.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { link, title, when } from '../kit/parts.js';
import type { Section } from '../kit/sections.js';
import type { View } from '../kit/view.js';
import { choiceForm, requestIn } from './choice.js';
import { review } from './review.js';

const RECORDS_PER_PAGE = 100;

const querystring = Type.Object({ change: Type.Optional(Type.Boolean()) });

/** The page of a run, if its kind has one. */
function originOf(view: View, { id, kind, input }: Run): { section?: Section; name: string; href?: string } {
  if (kind === 'batch') return { section: 'Batches', name: 'Batch', href: view.to(['batches', id]) };
  if (kind === 'gate') return { section: 'Gates', name: 'Gate', href: view.to(['gates', id]) };
  if (kind === 'analysis' && 'sessionId' in input)
    return {
      section: 'Traces',
      name: 'Answer',
      href: view.to(['questions', String(input.sessionId)], { run: id }),
    };
  return { name: id };
}

function replayPage(reply: FastifyReply, run: Run, heading: string, body: Content): FastifyReply {
  const { section, name, href } = originOf(reply.request.view, run);
  return reply.page({ title: heading, section }, [
    title(heading, {
      above: [href ? link(name, href) : name, ' · ', when(run.created_at.getTime())],
      below: 'A replay is a ZIP that anybody can read in a browser, and check against its evidence.',
    }),
    !hasEnded(run) &&
      note('wait', 'This run is still going, so a replay holds only what it has done so far.'),
    body,
  ]);
}

export const replayPages: Pages<'replay'> = (app, { replay }) => {
  const { previews } = replay;
  function runOf({ actor, params }: { actor: Actor; params: { id: string } }): Promise<Run> {
    previews.requireEnabled();
    return replay.run(actor, params.id);
  }

  app.get(
    '/runs/:id/replay',
    standingFor(api.readTeamReplayPreview, { ...BY_ID, querystring }),
    async (request, reply) => {
      const { actor, query, view } = request;
      const run = await runOf(request);
      const held = await previews.current(actor);
      const own = held?.inventory.run_id === run.id ? held : undefined;
      if (own && !query.change)
        return replayPage(reply, run, 'The replay is ready for review', review(view, own));
      const chosen = {
        scope: 'whole_run' as const,
        ...own?.inventory.selection_summary.selection,
        run: run.id,
      };
      const other =
        held &&
        !own &&
        link('your preview of another run', view.to(['runs', held.inventory.run_id, 'replay']));
      return replayPage(reply, run, 'Export a replay', [
        other && note('wait', ['You can hold one preview at a time, so this one will replace ', other, '.']),
        choiceForm(view, chosen),
      ]);
    },
  );

  // A form, since listing a gate's records runs its Skills again.
  app.post('/runs/:id/replay/records', standingFor(api.listReplayRecords, BY_ID), async (request, reply) => {
    const { actor, form, view, abandoned } = request;
    const run = await runOf(request);
    const chosen = asInput(api.ReplayRequest, requestIn(run.id, form));
    const listed = await replay.records(
      actor,
      run.id,
      { limit: RECORDS_PER_PAGE, cursor: form.text('cursor') },
      abandoned,
    );
    return replayPage(reply, run, 'Export a replay', choiceForm(view, chosen, listed));
  });

  app.post('/runs/:id/replay', standingFor(api.prepareTeamReplayPreview, BY_ID), async (request, reply) => {
    const { actor, form, view, abandoned } = request;
    const run = await runOf(request);
    const chosen = asInput(api.ReplayRequest, requestIn(run.id, form));
    const held = await previews.current(actor);
    if (held) await previews.discard(actor, held.id);
    await previews.prepare(actor, 'user', chosen, abandoned);
    return reply.seeOther(view.to(['runs', run.id, 'replay']));
  });

  app.post(
    '/runs/:id/replay/discard',
    standingFor(api.discardTeamReplayPreview, BY_ID),
    async (request, reply) => {
      const run = await runOf(request);
      await previews.discard(request.actor, request.form.text('preview') ?? '');
      return reply.seeOther(request.view.to(['runs', run.id, 'replay']), 'The preview was discarded.');
    },
  );
};
