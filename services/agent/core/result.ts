// An answer in the shapes that clients read.
import type {
  AnswerBody,
  ClaimSupport,
  ClaimVerification,
  Finding,
  IdentityResolution,
} from '../../../schemas/generated/agent/results.js';
import { CITATION } from '../../analysis/evidence/citations.js';
import type { Claim } from '../../analysis/evidence/claims.js';
import { isGap } from '../../analysis/skills/caveats.js';
import { distinct } from '../../platform/collections.js';
import type { Answer } from './answer.js';
import { sayIn, skillSayIn } from './chinese/index.js';
import { labelOf } from './claims/labels.js';
import { describeProblem } from './claims/problems.js';
import type { SkillCall } from './fieldwork.js';
import { findingsOf, hasMeasured } from './findings.js';
import type { Inquiry } from './inquiry.js';
import { uiActionsFor } from './ui-actions.js';
import type { Language } from './wording.js';

const PRIORITIES = { critical: 'high', warning: 'medium', info: 'low' } as const;
const MAX_TITLE = 120;

const anchorsOf = ({ id, stated, references }: Claim, language: Language): ClaimSupport['anchors'] =>
  references.map(({ evidenceRefId, rowIndex, column, cell }, index) => {
    const { traceId, skillId, stepId, type } = cell?.envelope.meta ?? {};
    return {
      anchorId: `${id}-${index + 1}`,
      evidenceRefId,
      context: {
        traceId,
        producerKind: type && (type === 'sql_result' ? 'execute_sql' : 'invoke_skill'),
        skillId,
        stepId,
      },
      cells: [
        {
          column,
          rowIndex,
          value: stated,
          actualValue: cell?.value,
          measures: cell && labelOf(cell, language),
        },
      ],
      ...(!cell && { missing: true }),
    };
  });

const toSupport = (claim: Claim, language: Language): ClaimSupport => ({
  claimId: claim.id,
  text: claim.text,
  kind: claim.stated ? 'numeric' : 'categorical',
  supportLevel: claim.support,
  ...(claim.problem && { reason: { code: claim.problem, message: describeProblem(claim, language) } }),
  anchors: anchorsOf(claim, language),
});

function verification(claims: Claim[], language: Language): ClaimVerification {
  const failed = claims.filter(({ support }) => support === 'unsupported');
  const whenChecked = failed.length === 0 ? 'passed' : failed.length < claims.length ? 'partial' : 'failed';
  return {
    schemaVersion: 'claim_verifier@1',
    status: claims.length === 0 ? 'not_checked' : whenChecked,
    policy: 'retry',
    passed: failed.length === 0,
    checkedClaimCount: claims.length,
    unsupportedClaimCount: failed.length,
    claimResults: claims.map(({ id, support, references }) => ({
      claimId: id,
      status: support,
      referenceResults: references.map(({ evidenceRefId, cell }) => ({
        evidenceRefId,
        status: !cell ? 'missing' : support === 'unsupported' ? 'value_mismatch' : 'matched',
      })),
    })),
    issues: failed.map((claim) => ({
      claimId: claim.id,
      severity: 'error',
      code: claim.problem ?? 'missing',
      message: describeProblem(claim, language),
    })),
  };
}

/** Puts a Skill's sentence in the answer's language. */
type Speaker = (skillId: string | undefined, text: string) => string;

/**
 * The Skills' findings. A model's own opinions stand only in the conclusion.
 * A description and its recommendations stay the Skill's very words, by which a replay verifies them.
 */
function findings(calls: SkillCall[], say: Speaker): Finding[] {
  const all = calls.flatMap((call) =>
    findingsOf(call).map((diagnostic) => ({ ...diagnostic, category: call.analysed.skillId })),
  );
  const seen = new Map<string, number>();
  return [...new Map(all.map((found) => [found.message, found])).values()].map(
    ({ category, severity, message, confidence, evidenceRefIds, suggestions = [], ...found }) => {
      const name = `${category}:${found.id}`;
      seen.set(name, (seen.get(name) ?? 0) + 1);
      const id = seen.get(name) === 1 ? name : `${name}:${seen.get(name)}`;
      const recommendations = suggestions.map((text, index) => ({
        id: `${id}/${index + 1}`,
        text,
        priority: PRIORITIES[severity],
      }));
      const said = say(category, message);
      const title = said.length > MAX_TITLE ? `${said.slice(0, MAX_TITLE - 1)}…` : said;
      return {
        id,
        severity,
        title,
        description: message,
        category,
        confidence,
        evidence: evidenceRefIds,
        recommendations,
      };
    },
  );
}

/** Which app the Skills looked at, and whether that was their own choice. */
function identities(calls: SkillCall[], say: Speaker): IdentityResolution[] {
  const resolutions = calls.flatMap(
    ({ params, analysed: { skillId, subject, diagnostics } }): IdentityResolution[] => {
      const asked = typeof params.package === 'string' ? params.package : undefined;
      const target = asked ?? subject.package;
      if (!target) return [];
      const doubts = diagnostics.filter(({ id }) => /^app_(chosen|not_found)/.test(id));
      const isMissing = !subject.package || doubts.some(({ id }) => id.startsWith('app_not_found'));
      const status = isMissing ? 'missing' : asked ? 'verified' : 'weak';
      return [
        {
          identityRefId: `package:${target}`,
          target,
          status,
          processes: isMissing ? [] : [target],
          warnings: doubts.map(({ message }) => say(skillId, message)),
        },
      ];
    },
  );
  return resolutions.filter(
    ({ target }, index) => resolutions.findIndex((other) => other.target === target) === index,
  );
}

export function toAnswerBody(
  inquiry: Inquiry,
  { text, kind, claims, rounds, stop, certainty = 1, language }: Answer,
  isFollowUp: boolean,
): AnswerBody {
  const calls = inquiry.skillCalls.filter(({ side }) => side === 'current');
  const say: Speaker = (skillId = '', sentence) =>
    skillSayIn(language, inquiry.workbench.catalog, skillId)(sentence);
  const found = findings(calls, say);
  const supported = claims.filter(({ support }) => support !== 'unsupported');
  const citedIds = distinct([
    ...claims.flatMap(({ references }) => references.map(({ evidenceRefId }) => evidenceRefId)),
    ...found.flatMap(({ evidence = [] }) => evidence),
    // A citation that no claim needed still stands in the text.
    ...[...text.matchAll(CITATION)].map(([, id]) => id),
  ]);
  const actions = found.flatMap(({ id, category, recommendations }) =>
    recommendations.map(({ text, ...action }) => ({
      ...action,
      label: say(category, text),
      sourceDiagnosticId: id,
    })),
  );
  const hasEvidence = inquiry.sqlCount > 0 || calls.some(hasMeasured);
  const statements =
    found.length > 0
      ? found.map(({ category, description }) => say(category, description))
      : calls.map(({ analysed }) => say(analysed.skillId, analysed.summary));
  return {
    conclusion: text,
    confidence:
      hasEvidence && claims.length > 0 ? (certainty * supported.length) / claims.length / (stop ? 2 : 1) : 0,
    rounds,
    ...(stop && {
      partial: true,
      terminationReason: stop.reason,
      terminationMessage: stop.message,
      terminationCode: stop.code,
      retryable: stop.retryable,
    }),
    findings: found,
    hypotheses: [],
    resultContract: {
      version: '1.0.0',
      dataEnvelopes: citedIds.flatMap((id) => inquiry.evidence.get(id) ?? []),
      diagnostics: found,
      actions,
    },
    conclusionContract: {
      schemaVersion: 'conclusion_contract_v1',
      mode: kind === 'needs_user_input' ? 'need_input' : isFollowUp ? 'focused_answer' : 'initial_report',
      conclusions: distinct(statements).map((statement, index) => ({ rank: index + 1, statement })),
      clusters: [],
      evidenceChain: distinct(supported.map((claim) => claim.text)).map((text, index) => ({
        conclusionId: `line-${index + 1}`,
        text,
      })),
      uncertainties: distinct(
        calls.flatMap(({ analysed }) =>
          analysed.diagnostics.filter(isGap).map(({ message }) => say(analysed.skillId, message)),
        ),
      ),
      nextSteps: distinct(actions.map(({ label }) => label)),
      claims: claims.map(({ id, text, stated, references }) => ({
        id,
        text,
        references: references.map(({ evidenceRefId, rowIndex, column }) => ({
          evidenceRefId,
          rowIndex,
          column,
          value: stated,
        })),
      })),
    },
    claimSupport: claims.map((claim) => toSupport(claim, language)),
    claimVerificationResult: verification(claims, language),
    identityResolutions: identities(calls, say),
    uiActionProposals: uiActionsFor(claims).map((action) => ({
      ...action,
      title: sayIn(language)(action.title),
    })),
  };
}
