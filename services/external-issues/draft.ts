import type {
  IssueCandidate,
  IssueDraft,
  IssueDraftRequest,
} from '../../schemas/generated/external-issues.js';
import { distinct } from '../platform/collections.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import { VERSION } from '../platform/package-info.js';
import { createRedactor, fenced } from './public-text.js';
import type { Signal } from './signals.js';
import type { IssueSource } from './source.js';

const MAX_BODY_LENGTH = 8000;
const CUT_MARK = '\n[cut]';

function chosenCandidate({ review, candidateId }: IssueDraftRequest): IssueCandidate {
  const candidate = review.candidates.find((one) => one.candidateId === candidateId);
  if (!candidate) throw new CodedError('candidate_not_found', 'The review has no candidate with that id.');
  if (candidate.decision === 'report' || candidate.decision === 'needs_user_input') return candidate;
  throw new CodedError(
    'confirmation_required',
    `A candidate that is ${candidate.decision} gets no draft. Only one that a model has recommended does.`,
  );
}

/** Each question that has an answer, with it. */
function answered({ userQuestions }: IssueCandidate, { answers = [] }: IssueDraftRequest): string[] {
  const given = new Map(answers.map(({ questionId, answer }) => [questionId, answer.trim()]));
  if (userQuestions.filter(({ questionId }) => given.has(questionId)).length < answers.length)
    throw new CodedError('invalid_request', "Answer only the candidate's questions, and each once.");
  return userQuestions.flatMap(({ questionId, prompt, required }) => {
    const answer = given.get(questionId);
    if (!answer && required)
      throw new CodedError('confirmation_required', `Answer the question ${questionId}.`);
    return answer ? [`Q: ${prompt}\nA: ${answer}`] : [];
  });
}

/** A fence that loses its end runs to the end of the body, so what it holds stays text. */
const cut = (body: string): string =>
  body.length <= MAX_BODY_LENGTH
    ? body
    : body.slice(0, MAX_BODY_LENGTH - CUT_MARK.length).replace(/\p{Cs}$/u, '') + CUT_MARK;

function linkTo(page: string, fields: Record<string, string>): string {
  const url = new URL(page);
  for (const [name, value] of Object.entries(fields)) url.searchParams.set(name, value);
  return url.href;
}

export function draftOf(
  { runId, manifest, result }: IssueSource,
  signals: Signal[],
  request: IssueDraftRequest,
  issueUrl: string | undefined,
): IssueDraft {
  const candidate = chosenCandidate(request);
  const { candidateId, ownership, contributionKind, confidence, basisSignalIds, draftSeed } = candidate;
  const basis = signals.filter(({ signalId }) => basisSignalIds.includes(signalId));
  const skillIds = distinct(basis.flatMap(({ references }) => references.skillIds)).sort();
  const { redact, kinds } = createRedactor(result.identityResolutions.map(({ target }) => target));

  // What a model can go on about comes last, where the cut falls.
  const sections = {
    Problem: [draftSeed.problemStatement],
    Run: [
      `Tracehound ${VERSION}, ${manifest.mode} mode, ${manifest.runtime}, ${manifest.model}`,
      ...(skillIds.length > 0 ? [`Skills: ${skillIds.join(', ')}`] : []),
      ...basis.map(({ kind, severity, summary }) => `${kind} (${severity}): ${summary}`),
    ],
    "The reporter's answers": answered(candidate, request),
    Expected: [draftSeed.expectedBehavior],
    'To reproduce': [draftSeed.reproductionHint],
    Assessment: [`${contributionKind} in ${ownership}, ${confidence} confidence`, candidate.agentAssessment],
    'Missing evidence': candidate.missingEvidence,
    'Suggested contribution': [draftSeed.suggestedContribution],
  };
  const parts = Object.entries(sections).flatMap(([heading, lines]) => {
    const text = redact(lines.join('\n'));
    return text ? [`## ${heading}\n\n${fenced(text)}`] : [];
  });
  const body = cut(
    ["Drafted by a model from a Tracehound run, but for the reporter's answers.", ...parts].join('\n\n'),
  );
  const title = redact(candidate.title).replaceAll(/\s+/g, ' ');
  return {
    schemaVersion: 'external_issue_draft@1',
    runId,
    candidateId,
    title,
    body,
    githubUrl: issueUrl ? linkTo(issueUrl, { title, body }) : null,
    fingerprint: fingerprint([ownership, contributionKind, basis.map(({ kind }) => kind).sort(), skillIds]),
    redactions: [...kinds].sort(),
    notSubmitted: true,
  };
}
