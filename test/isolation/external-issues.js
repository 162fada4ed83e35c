import { pinRun, reviewing } from '../support/external-issues.js';
import { startMockModel } from '../support/model.js';
import { WORKSPACE } from '../support/runs.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default async function rows({ t, owner, traceId }) {
  const model = await startMockModel(t);
  const { provider } = await succeed(owner.post(`${WORKSPACE}/providers`, model.profile()));
  model.script(() => 'It took 999 ms.');
  const { sessionId, pin, post } = await pinRun(owner, { traceId, query: SECRET, providerId: provider.id });
  model.script(reviewing({ title: SECRET }));

  const own = { role: 'analyst', names: true, isOwnersOnly: true, params: { sessionId }, json: pin };
  async function fresh() {
    const { review } = await succeed(post('review'));
    return { json: { ...pin, review, candidateId: 'c1', sensitiveDataReviewed: true } };
  }
  // The table of attestations needs a row to hide, whichever operations are walked.
  await fresh();
  return { findIssueOpportunity: own, reviewIssue: own, draftIssue: { ...own, fresh } };
}
