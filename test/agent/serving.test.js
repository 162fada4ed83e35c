// The agent behind a proxy, and across a crash.
import { AGENT, ask, cite, endingsOf, follow } from '../support/agent.js';
import { clientFor } from '../support/client.js';
import { callTool, startMockModel } from '../support/model.js';
import { startNginx, withNginx } from '../support/nginx.js';
import { eventsAt, readEvents } from '../support/runs.js';
import { launchTrace } from '../support/scenes.js';
import { serverStarter } from '../support/server.js';
import t from '../support/tap.js';
import { eventually, succeed } from '../support/teams.js';

const model = await startMockModel(t);
const start = await serverStarter(t);
const settings = { ...model.settings(), SMARTPERFETTO_SSE_HEARTBEAT_MS: '500' };
let server = await start(settings);
const question = { traceId: (await server.upload(launchTrace())).id, query: 'How long was the launch?' };

/** A model that runs a Skill, and answers once `pause` has passed. */
const answerAfter = (pause) =>
  model.script(async ({ toolResults: [result] }) => {
    if (!result) return callTool('invoke_skill', { skillId: 'startup_analysis' });
    await pause;
    return `It took 150 ms ${cite(result, 'dur_ms')}.`;
  });

t.test('behind nginx a stream outlives a silent model, and resumes', withNginx, async (t) => {
  // A first answer loads the SDK and the Skills, which on a crowded machine can outlast the short idle limit.
  answerAfter();
  await ask(server, question);
  const proxied = clientFor(await startNginx(t, server.url, '5s'));
  let speak;
  answerAfter(new Promise((resolve) => (speak = resolve)));
  const { runId } = await succeed(proxied.post(`${AGENT}/analyze`, question));
  const path = `${AGENT}/runs/${runId}/stream`;

  // The model stays silent until heartbeats for longer than the idle limit have come through.
  const before = [];
  let heartbeats = 0;
  for await (const event of eventsAt(proxied, path)) {
    if (event.event) before.push(event);
    heartbeats = event.event ? 0 : heartbeats + 1;
    if (heartbeats === 12) break;
  }
  t.equal(heartbeats, 12);
  speak();
  const after = await readEvents(proxied, path, { headers: { 'last-event-id': before.at(-1).id } });
  const ids = (events) => events.slice(1).map(({ id }) => id);
  t.strictSame([...ids(before), ...ids(after)], ids(await readEvents(server, path)));
  t.strictSame(endingsOf(after), ['analysis_completed']);
});

t.test('a session survives a restart, and an interrupted run is not paid for twice', async (t) => {
  answerAfter();
  const { sessionId, result: first } = await ask(server, question);
  answerAfter(new Promise(() => {}));
  const interrupted = await succeed(server.post(`${AGENT}/analyze`, { ...question, sessionId }));
  await eventually(() => model.requests.length === 2);
  await readEvents(server, `${AGENT}/${sessionId}/stream`, {
    isLast: ({ event }) => event === 'agent_response',
  });
  await server.stop();

  server = await start.here(settings);
  const { events, result } = await follow(server, interrupted);
  t.strictSame(endingsOf(events), ['analysis_completed']);
  t.hasStrict(result, { partial: true, terminationCode: 'run_interrupted', retryable: true });
  t.match(result.conclusion, '130.0 ms', 'it has the evidence so far');
  t.equal(model.requests.length, 2);

  t.hasStrict(await succeed(server.get(`${AGENT}/${sessionId}/turns/0`)), {
    turn: { result: { message: first.conclusion } },
  });
  t.hasStrict(await succeed(server.post(`${AGENT}/resume`, { sessionId })), {
    restoredStats: { turnCount: 2 },
  });
  answerAfter();
  t.hasStrict(await ask(server, { ...question, sessionId }), { runSequence: 3, result: { confidence: 1 } });
  t.match(JSON.stringify(model.requests[0].messages), 'It took 150 ms');
});
