import { ask, converse } from '../support/agent.js';
import { SECRET } from '../support/world.js';

export default async function rows({ owner, traceId }) {
  const asking = { traceId, query: `Why is startup slow in ${SECRET}?` };
  const { sessionId, runId } = await ask(owner, asking);
  const talk = await converse(owner, asking);
  const own = { role: 'analyst', names: true, isOwnersOnly: true, params: { sessionId } };
  const ofTalk = { ...own, params: { sessionId: talk.sessionId } };
  const newSession = async () => ({ params: { sessionId: (await ask(owner, asking)).sessionId } });
  // These runs have ended. The agent's own tests cancel and answer runs that have not.
  const answering = { ...own, json: { action: 'continue' }, succeedsAs: 400 };

  return {
    analyze: { role: 'analyst', names: true, json: asking },
    startRun: { ...own, json: asking, fresh: newSession },
    listAgentSessions: { role: 'analyst' },
    resumeSession: { ...own, params: {}, json: { sessionId } },
    streamRun: { ...own, params: { runId } },
    streamSession: own,
    getSessionStatus: own,
    listTurns: own,
    getTurn: { ...own, params: { sessionId, turnId: 'latest' } },
    respond: answering,
    respondInSession: answering,
    cancelRun: { ...own, json: { runId }, succeedsAs: 409 },
    recordInteraction: { ...own, json: { type: 'click', target: { metricName: SECRET } } },
    getFocus: own,
    getSessionReport: own,
    sendFeedback: { ...own, json: { rating: 'negative', comment: SECRET } },
    deleteAgentSession: { ...own, fresh: newSession },
    listAgentLogs: { role: 'workspace_admin', refusedAs: 404 },
    getAgentLog: { ...own, role: 'workspace_admin', refusedAs: 404 },
    converse: { role: 'analyst', names: true, json: asking },
    streamConversation: { ...ofTalk, query: { runId: talk.runId } },
    cancelConversation: { ...ofTalk, json: { runId: talk.runId }, succeedsAs: 409 },
    getHandoff: ofTalk,
    reloadStrategies: { role: 'workspace_admin' },
  };
}
