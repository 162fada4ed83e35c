import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Contribution, Proposal, ProposalGateResult } from '../../schemas/generated/evolution.js';
import { recordAudit, type Actor } from '../access/index.js';
import { refuseIf } from '../agent/index.js';
import type { Config } from '../platform/config.js';
import { CodedError } from '../platform/errors.js';
import { writeDurably } from '../platform/disk.js';
import { sha256 } from '../platform/hash.js';
import { LICENSE } from '../platform/package-info.js';
import { redactSecrets } from '../platform/secrets.js';
import { ratedRuns } from './cases.js';
import type { Dependencies } from './dependencies.js';
import { findProposal, toProposal } from './proposals.js';
import { requireEnabled, requirePersistence } from './switches.js';

const folderOf = (tenantId: string): string => `contributions/${sha256(tenantId).slice(0, 32)}`;

/** A bundle can name a tenant's own Skills, so it goes with the tenant. */
export const removeContributions = ({ dataDir }: Config, tenantId: string): Promise<void> =>
  rm(join(dataDir, folderOf(tenantId)), { recursive: true, force: true });

/** Only the fields named here leave, and none is the id of a run, user, workspace or tenant. */
function bundleOf(
  proposal: Proposal,
  { overallVerdict, checks, replays }: ProposalGateResult,
): Contribution['bundle'] {
  const { proposalId, kind, tier, title, rationale, expectedEffect, change, deltas, evidence } = proposal;
  const { labeledCount, negativeCount, distinctTraceCount, distinctSessionCount } = evidence;
  const files = {
    'gate-summary.json': {
      overallVerdict,
      checks: checks.map(({ gateId, verdict, reasonCodes }) => ({ gateId, verdict, reasonCodes })),
      replays: replays.map(({ split, baseline, candidate }) => ({ split, baseline, candidate })),
    },
    'manifest.json': { proposalId, license: LICENSE },
    'proposal.json': {
      kind,
      tier,
      title,
      rationale,
      expectedEffect,
      change,
      deltas,
      evidence: { labeledCount, negativeCount, distinctTraceCount, distinctSessionCount },
    },
  };
  return {
    schemaVersion: 1,
    format: 'smartperfetto-contribution-bundle-v1',
    entries: Object.entries(files).map(([path, content]) => ({ path, content: JSON.stringify(content) })),
  };
}

export async function exportProposal(
  { config, db }: Dependencies,
  actor: Actor,
  proposalId: string,
): Promise<Contribution> {
  requireEnabled(config);
  await requirePersistence(config);
  const [row, rated] = await db.scoped(actor, async (tx) => [
    await findProposal(tx, proposalId),
    await ratedRuns(tx),
  ]);
  if (!row.gate_result)
    throw new CodedError('proposal_gate_qualification_missing', 'Gate the proposal before exporting it.');
  const { negativeRunIds, positiveRunIds } = row.draft.evidence;
  const standing = new Set(rated.map(({ runId }) => runId));
  refuseIf(
    [...negativeRunIds, ...positiveRunIds].some((runId) => !standing.has(runId)),
    'contribution_evidence_not_public',
    'A run behind this proposal has been deleted, or its rating retracted.',
  );
  const bundle = bundleOf(toProposal(row), row.gate_result);
  const json = JSON.stringify(bundle);
  refuseIf(
    redactSecrets(json).hits > 0,
    'contribution_bundle_secret_scan_failed',
    'The proposal holds text that looks like a secret, so nothing was written.',
  );

  const archive = gzipSync(json);
  const archiveContentHash = sha256(archive);
  const dataPath = `${folderOf(actor.tenantId)}/${archiveContentHash}.json.gz`;
  await writeDurably(config.dataDir, dataPath, archive);
  await db.scoped(actor, (tx) =>
    recordAudit(tx, actor, { category: 'export', action: 'exportProposal', details: { proposalId } }),
  );
  return {
    artifactId: `contribution-${archiveContentHash.slice(0, 32)}`,
    proposalId,
    archiveContentHash,
    dataPath,
    bundle,
    contentHash: sha256(json),
    deidentified: true,
  };
}
