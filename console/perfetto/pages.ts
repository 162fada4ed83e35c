// The stable address of a spot in a trace.
import { Type } from 'typebox';
import { Spot } from '../../schemas/generated/skills.js';
import { downloadTrace } from '../../schemas/generated/traces.js';
import { handOver } from '../../services/viewers/core/index.js';
import { linkButton } from '../kit/controls.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { link, title } from '../kit/parts.js';

const SCHEMA = { ...BY_ID, querystring: Type.Partial(Spot) };

export const perfettoPages: Pages<'viewers'> = (app, { viewers }) => {
  app.get('/traces/:id/perfetto', standingFor(downloadTrace, SCHEMA), async (request, reply) => {
    const { actor, params, query, view, abandoned } = request;
    const spot = query.ts === undefined ? undefined : { ts: query.ts, dur: query.dur };
    const { filename, ...found } = await viewers.linkTo(actor, params.id, spot, abandoned);
    const file = view.toApi(['traces', params.id, 'file']);
    return reply.page({ title: `${filename} in Perfetto`, section: 'Traces' }, [
      title('Open in Perfetto', {
        above: link(filename, view.to(['traces', params.id])),
        actions: linkButton('Download the trace', file),
      }),
      handOver(found, { file, filename }),
    ]);
  });
};
