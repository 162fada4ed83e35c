import type { AnalysisReceipt, AnswerBody, RunManifest } from '../../schemas/generated/agent/results.js';
import { distinct } from '../platform/collections.js';
import type { Model } from '../platform/models/model.js';
import { sceneOfSkill } from '../snapshots/index.js';
import { hasMeasured } from './core/findings.js';
import type { Inquiry } from './core/inquiry.js';
import type { Question } from './core/question.js';

export function manifestOf(
  runId: string,
  { workbench: { catalog }, skillCalls, failures }: Inquiry,
  question: Question,
  model?: Model,
): RunManifest {
  const skillIds = distinct([
    ...skillCalls.map(({ analysed }) => analysed.skillId),
    ...failures.map(({ skillId }) => skillId),
  ]);
  const skills = skillIds.map((skillId) => {
    const calls = skillCalls.filter(({ analysed }) => analysed.skillId === skillId);
    const whole = calls.filter(({ analysed }) => analysed.success);
    const okCount = whole.filter(hasMeasured).length;
    const invocations = calls.length + failures.filter((failure) => failure.skillId === skillId).length;
    const contentFingerprint = catalog.fingerprint(catalog.get(skillId));
    return {
      skillId,
      contentFingerprint,
      invocations,
      okCount,
      emptyResultCount: whole.length - okCount,
      errorCount: invocations - whole.length,
    };
  });
  return {
    runManifestId: `manifest-${runId.slice(-36)}`,
    sceneType: sceneOfSkill(skillIds[0] ?? ''),
    mode: question.mode,
    runtime: model?.runtime ?? 'built-in',
    provider: model?.providerId ?? null,
    model: model?.name ?? null,
    providerSnapshotHash: model?.snapshotHash ?? null,
    skillRegistryFingerprint: catalog.wholeFingerprint(),
    evolutionOverlayGeneration: question.generation,
    injections: Object.keys(question.guidance ?? {}),
    skills,
  };
}

const gate = (applies: boolean, isPassed: boolean) =>
  !applies ? 'not_applicable' : isPassed ? 'passed' : 'partial';
const count = (value: unknown): number => (Array.isArray(value) ? value.length : 0);

/** What a run did and did not rest on, in counts. */
export function receiptOf(
  run: Pick<AnalysisReceipt, 'runId' | 'sessionId' | 'mode' | 'outputs'>,
  { evidence, skillCalls, sqlCount, workbench }: Inquiry,
  question: Question,
  { runManifestId, runtime, provider, model, injections }: RunManifest,
  { claimSupport, resultContract, identityResolutions, partial }: AnswerBody,
): AnalysisReceipt {
  const claims = (...levels: string[]): number =>
    claimSupport.filter(({ supportLevel }) => levels.includes(supportLevel)).length;
  const tables = evidence.all().length;
  return {
    schemaVersion: 2,
    ...run,
    runManifestId,
    runtime,
    model,
    traceId: workbench.current?.id,
    resolvedMode: question.mode,
    providerId: provider,
    generatedAt: Date.now(),
    traceEvidence: {
      sqlCount,
      skillCount: skillCalls.length,
      dataEnvelopeCount: tables,
      artifactCount: tables,
      evidenceRefCount: resultContract.dataEnvelopes.length,
    },
    nonEvidenceContext: {
      frontendPrequeryCount: count(question.context?.clientTables),
      memoryHintCount: count(question.context?.rememberedFromOtherTraces),
      conversationContextCount: count(question.history),
      strategyHintCount: injections.length,
    },
    claimAudit: {
      totalClaims: claimSupport.length,
      verifiedClaims: claims('verified'),
      unsupportedClaims: claims('unsupported'),
      uncertainClaims: claims('partial', 'inference'),
    },
    qualityGates: {
      finalReportContract: gate(true, !partial),
      claimVerification: gate(claimSupport.length > 0, claims('unsupported') === 0),
      identityResolution: gate(
        identityResolutions.length > 0,
        identityResolutions.every(({ status }) => status !== 'missing'),
      ),
    },
  };
}
