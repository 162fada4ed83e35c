// The run that a request pins, and the model that it ran on.
import type { RunManifest } from '../../schemas/generated/agent/results.js';
import type { FeedbackRequest } from '../../schemas/generated/agent/sessions.js';
import type { NoReviewReason, PinnedRun } from '../../schemas/generated/external-issues.js';
import type { Actor } from '../access/index.js';
import { findAnswer, standingFeedback, type RunResult } from '../agent/index.js';
import { aiPolicyOf } from '../platform/ai-policy.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { CodedError, hasCode } from '../platform/errors.js';
import type { Model } from '../platform/models/model.js';
import type { Providers } from '../providers/index.js';

export interface Dependencies {
  config: Config;
  db: Database;
  providers: Providers;
}

export interface IssueSource {
  runId: string;
  query: string;
  language: string;
  manifest: RunManifest;
  result: RunResult;
  feedback: FeedbackRequest[];
}

export type Reviewer = { model: Model; reason?: never } | { model?: never; reason: NoReviewReason };

const unavailable = (): CodedError =>
  new CodedError('SOURCE_ARTIFACTS_UNAVAILABLE', 'You have no completed run with that id in this session.');

/** Of a private run it gives nothing, so no other code here can leak one. */
export const findSource = (
  db: Database,
  actor: Actor,
  sessionId: string,
  { runId, runManifestId, resultSnapshotId }: PinnedRun,
): Promise<IssueSource | 'private'> =>
  db.scoped(actor, async (tx) => {
    const { session, turn, result } = await findAnswer(tx, actor, runId).catch((error: unknown) => {
      throw hasCode(error, 'RUN_NOT_FOUND') ? unavailable() : error;
    });
    const { manifest, query } = turn;
    if (session.id !== sessionId || !result || !manifest) throw unavailable();
    if (
      runManifestId !== manifest.runManifestId ||
      (resultSnapshotId !== undefined && resultSnapshotId !== result.resultSnapshotId)
    )
      throw new CodedError(
        'SOURCE_ARTIFACTS_MISMATCH',
        "The manifest or snapshot is not this run's. Take the ids from its analysisReceipt.",
      );
    const { sources, language } = session.setup;
    if (sources) return 'private';
    return { runId, query, language, manifest, result, feedback: await standingFeedback(tx, runId) };
  });

/** Only the provider that has seen the run, unedited, may see it again. The active one never stands in. */
export async function reviewerOf(
  { config, providers }: Dependencies,
  actor: Actor,
  { provider, providerSnapshotHash }: RunManifest,
): Promise<Reviewer> {
  if (!providerSnapshotHash || !aiPolicyOf(config.ai).aiEnabled) return { reason: 'runtime_not_supported' };
  try {
    const model = await providers.resolve(actor, provider);
    if (!model) return { reason: 'provider_not_found' };
    return model.snapshotHash === providerSnapshotHash ? { model } : { reason: 'provider_snapshot_changed' };
  } catch (error) {
    if (hasCode(error, 'PROVIDER_NOT_FOUND')) return { reason: 'provider_not_found' };
    if (hasCode(error, 'provider_secret_unreadable')) return { reason: 'provider_credentials_unavailable' };
    if (hasCode(error, 'not_supported')) return { reason: 'runtime_not_supported' };
    throw error;
  }
}
