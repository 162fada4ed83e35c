import type {
  IssueDraft,
  IssueDraftRequest,
  IssueOpportunity,
  IssueReview,
  NoReviewReason,
  PinnedRun,
} from '../../schemas/generated/external-issues.js';
import type { Actor } from '../access/index.js';
import { CodedError } from '../platform/errors.js';
import { attest, requireAttested } from './attestations.js';
import { draftOf } from './draft.js';
import { problemsWith, triage } from './review.js';
import { signalsOf, type Signal } from './signals.js';
import { findSource, reviewerOf, type Dependencies } from './source.js';

export interface ExternalIssues {
  opportunity(actor: Actor, sessionId: string, run: PinnedRun): Promise<IssueOpportunity>;
  review(
    actor: Actor,
    sessionId: string,
    run: PinnedRun,
  ): Promise<{ opportunity: IssueOpportunity; review: IssueReview; validationWarnings: string[] }>;
  draft(actor: Actor, sessionId: string, request: IssueDraftRequest): Promise<IssueDraft>;
}

const NO_SIGNAL =
  'Nothing in this run points to a fault. If its answer is wrong, send negative feedback first.';

const opportunityOf = (
  { runId, runManifestId, resultSnapshotId }: PinnedRun,
  signals: Signal[],
  reason: NoReviewReason | undefined,
): IssueOpportunity => ({
  schemaVersion: 'external_issue_opportunity@1',
  runId,
  runManifestId,
  resultSnapshotId,
  status: reason === 'private_analysis' ? 'disabled' : signals.length > 0 ? 'available' : 'not_needed',
  agentReviewAvailable: reason === undefined,
  agentReviewUnavailableReason: reason,
  signals: signals.map(({ signalId, kind, severity, summary, references }) => ({
    signalId,
    kind,
    severity,
    summary,
    references,
  })),
});

export function createExternalIssues(dependencies: Dependencies): ExternalIssues {
  const { config, db, providers } = dependencies;

  async function open(actor: Actor, sessionId: string, run: PinnedRun) {
    const source = await findSource(db, actor, sessionId, run);
    if (source === 'private')
      throw new CodedError(
        'PRIVATE_ANALYSIS',
        'A run that used a codebase or wiki cannot become an issue. Ask again in a session without them.',
      );
    return {
      source,
      signals: signalsOf(source),
      reviewer: await reviewerOf(dependencies, actor, source.manifest),
    };
  }

  return {
    async opportunity(actor, sessionId, run) {
      const source = await findSource(db, actor, sessionId, run);
      if (source === 'private') return opportunityOf(run, [], 'private_analysis');
      const { reason } = await reviewerOf(dependencies, actor, source.manifest);
      return opportunityOf(run, signalsOf(source), reason);
    },

    async review(actor, sessionId, run) {
      const { source, signals, reviewer } = await open(actor, sessionId, run);
      if (signals.length === 0) throw new CodedError('EXTERNAL_ISSUE_NOT_NEEDED', NO_SIGNAL);
      const { warnings, ...verdict } = await triage(source, signals, reviewer, (usage) =>
        providers.recordUsage(actor, usage),
      );
      const { runId, runManifestId } = run;
      return {
        opportunity: opportunityOf(run, signals, reviewer.reason),
        review: await attest(db, actor, source, {
          schemaVersion: 'external_issue_review@1',
          runId,
          runManifestId,
          ...verdict,
        }),
        validationWarnings: warnings,
      };
    },

    async draft(actor, sessionId, request) {
      const { review, securitySensitive, sensitiveDataReviewed } = request;
      if (securitySensitive)
        throw new CodedError(
          'PRIVATE_SECURITY_ADVISORY_REQUIRED',
          'A security problem gets no public draft. Tell the maintainers in a private advisory.',
        );
      if (!sensitiveDataReviewed)
        throw new CodedError(
          'invalid_request',
          'Check the review and your answers for sensitive data, then send sensitiveDataReviewed: true.',
        );
      const { source, signals, reviewer } = await open(actor, sessionId, request);
      if (signals.length === 0) throw new CodedError('EXTERNAL_ISSUE_NOT_AVAILABLE', NO_SIGNAL);
      await requireAttested(db, actor, source, review);
      if (review.source === 'agent' && reviewer.reason)
        throw new CodedError(
          'EXTERNAL_ISSUE_AGENT_REVIEW_UNAVAILABLE',
          "The run's provider is no longer as it was for the review. Restore it, or analyse again.",
          { details: { reason: reviewer.reason } },
        );
      // Feedback can have been retracted since.
      const [problem] = problemsWith(review.candidates, signals);
      if (problem) throw new CodedError('EXTERNAL_ISSUE_REVIEW_INVALID', `${problem} Ask for a new review.`);
      return draftOf(source, signals, request, config.agent.issueUrl);
    },
  };
}
