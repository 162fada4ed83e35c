import { ask } from '../../support/agent.js';
import { prepare, TEAM_PREVIEWS } from '../../support/replay.js';
import { changing, reading, viewer } from '../../support/rows.js';
import { eventually, inDatabase } from '../../support/teams.js';
import { SECRET } from '../../support/world.js';

export default async function rows({ owner, server, traceId, traceContent, batch, newTrace }) {
  const query = `Why is startup slow in ${SECRET}?`;
  const { sessionId, runId } = await ask(owner, { traceId, query });
  const [trace, run] = [{ id: traceId }, { id: batch.id }];
  const skill = { ...trace, skillId: 'startup_analysis' };
  const input = { 'in.startup_id': '0' };
  const own = { ...changing({ id: sessionId }), isOwnersOnly: true };
  const runsEnd = () =>
    eventually(
      async () => (await inDatabase(server, 'SELECT id FROM runs WHERE completed_at IS NULL')).length === 0,
    );
  const expireAll = async () =>
    void (await inDatabase(server, `UPDATE replay_previews SET expires_at = now(), holds = '{}'`));
  const exclusions = { category: 'tools', record: '', session: '' };

  return {
    'GET ~/traces': {
      ...viewer,
      query: { q: 'pftrace', holds: 'slices', from: 'uploads', tag: '', cursor: '' },
    },
    'POST ~/traces': { role: 'analyst', form: { file: new File([traceContent], 'new.pftrace') } },
    'POST ~/traces/:id/delete': {
      ...changing(),
      isOwnersOnly: true,
      fresh: async () => ({ params: { id: await newTrace() } }),
    },
    'GET ~/traces/:id': { ...reading(trace), query: { wait: 'true', app: '' } },
    'GET ~/traces/:id/skills': { ...reading(trace), query: { q: 'startup' } },
    'GET ~/traces/:id/skills/:skillId': { ...reading(skill), query: { wait: 'true', ...input } },
    'POST ~/traces/:id/skills/:skillId': { ...reading(skill), form: input },
    'GET ~/traces/:id/sql': { ...reading(trace), query: { sql: 'SELECT 1' } },
    'POST ~/traces/:id/sql': { ...reading(trace), form: { sql: 'SELECT 1' } },
    'POST ~/traces/:id/sql/tables': { ...reading(trace), form: { sql: 'SELECT 1', find: 'startup' } },

    'GET ~/traces/:id/questions': changing(trace),
    'POST ~/traces/:id/questions': { ...changing(trace), form: { query }, undo: runsEnd },
    'GET ~/questions/:id': { ...own, query: { run: runId } },
    'POST ~/questions/:id': { ...own, form: { query }, undo: runsEnd },
    'POST ~/questions/:id/cancel': { ...own, form: { run: runId } },

    'GET ~/batches': { ...viewer, query: { cursor: '' } },
    // As in the API, a trace of another workspace is one that the batch does not find.
    'POST ~/batches': {
      role: 'analyst',
      form: { trace: traceId, skill: 'startup_analysis', key: 'once', ...input },
      undo: runsEnd,
    },
    'GET ~/batches/:id': reading(run),
    'POST ~/batches/:id/cancel': changing(run),

    'GET ~/runs/:id/replay': { ...reading(run), query: { change: 'true' } },
    'POST ~/runs/:id/replay': { ...reading(run), form: exclusions, undo: expireAll },
    'POST ~/runs/:id/replay/records': { ...reading(run), form: { ...exclusions, cursor: '' } },
    'POST ~/runs/:id/replay/discard': {
      ...reading(run),
      isOwnersOnly: true,
      async fresh() {
        await expireAll();
        return { form: { preview: (await prepare(owner, batch.id, {}, TEAM_PREVIEWS)).preview.id } };
      },
    },
  };
}
