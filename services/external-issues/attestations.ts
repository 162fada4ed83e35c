// An attestation is a random token. The database keeps a hash of it with all that it vouches for, so every replica can
// check it and there is no signing key to share.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { IssueReview } from '../../schemas/generated/external-issues.js';
import type { Actor } from '../access/index.js';
import type { Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import type { IssueSource } from './source.js';

const LIFETIME_MINUTES = 10;
const NOW = sql<Date>`now()`;

const digestOf = (
  { tenantId, workspaceId, userId }: Actor,
  { runId, manifest }: IssueSource,
  review: IssueReview,
): string =>
  fingerprint([
    tenantId,
    workspaceId,
    userId,
    runId,
    manifest.runManifestId,
    manifest.providerSnapshotHash,
    review,
  ]);

export const attest = (
  db: Database,
  actor: Actor,
  source: IssueSource,
  content: Omit<IssueReview, 'serverAttestation'>,
): Promise<IssueReview> =>
  db.scoped(actor, async (tx) => {
    const review = { ...content, serverAttestation: randomUUID() };
    await tx.deleteFrom('issue_attestations').where('expires_at', '<=', NOW).execute();
    // By way of the run's row, since the session may have been deleted while the model was being asked.
    await sql`
      INSERT INTO issue_attestations (digest, run_id, expires_at)
      SELECT ${digestOf(actor, source, review)}, id, now() + make_interval(mins => ${LIFETIME_MINUTES})
      FROM agent_turns WHERE id = ${source.runId} FOR KEY SHARE`.execute(tx);
    return review;
  });

export async function requireAttested(
  db: Database,
  actor: Actor,
  source: IssueSource,
  review: IssueReview,
): Promise<void> {
  const found = await db.scoped(actor, (tx) =>
    tx
      .selectFrom('issue_attestations')
      .select('digest')
      .where('digest', '=', digestOf(actor, source, review))
      .where('expires_at', '>', NOW)
      .executeTakeFirst(),
  );
  if (found) return;
  throw new CodedError(
    'EXTERNAL_ISSUE_REVIEW_ATTESTATION_INVALID',
    `The review was changed, is of another run, or is over ${LIFETIME_MINUTES} minutes old. Ask for a new one, and send it back whole.`,
  );
}
