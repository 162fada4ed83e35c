import { AGENT, ask } from './agent.js';
import { succeed } from './teams.js';

/** Runs an analysis, and returns the ids that pin it and the calls that can follow. */
export async function pinRun(client, request) {
  const { sessionId, runId, result } = await ask(client, request);
  const pin = { runId, runManifestId: result.analysisReceipt.runManifestId };
  const post = (step, body, as = client) =>
    as.post(`${AGENT}/${sessionId}/external-issue/${step}`, { ...pin, ...body });
  const feedback = (body) => succeed(client.post(`${AGENT}/${sessionId}/feedback`, { runId, ...body }));
  return { sessionId, result, pin, post, feedback };
}

/** A mock model's review: one candidate on the first signal for each of `changes`. */
export const reviewing =
  (...changes) =>
  ({ prompt }) => {
    const [{ signalId, references }] = JSON.parse(prompt).signals;
    const candidate = {
      candidateId: 'c1',
      decision: 'report',
      ownership: 'analysis',
      contributionKind: 'bug_report',
      confidence: 'high',
      title: 'The answer misstates the launch time',
      agentAssessment: 'The cited cell holds another value.',
      basisSignalIds: [signalId],
      references,
      missingEvidence: [],
      userQuestions: [],
      draftSeed: {
        problemStatement: 'The time is wrong.',
        expectedBehavior: 'The time of the cell.',
        reproductionHint: 'Ask about a cold start.',
        suggestedContribution: '',
      },
    };
    return JSON.stringify(changes.map((change) => ({ ...candidate, ...change })));
  };
