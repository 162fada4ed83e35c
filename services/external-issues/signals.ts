import type { SupportLevel } from '../../schemas/generated/agent/results.js';
import type { IssueReferences, IssueSignal } from '../../schemas/generated/external-issues.js';
import { distinct } from '../platform/collections.js';
import type { IssueSource } from './source.js';

const MIN_SCENE_CONFIDENCE = 0.65;
const MAX_REFERENCES = 20;
const SEVERITIES = ['error', 'warning', 'info'];

export interface Signal extends IssueSignal {
  /** Text of the run, for its model alone. */
  details: string[];
}

type Ids = { [List in keyof IssueReferences]?: (string | undefined)[] };

/** A signal, if there is any case of it. Each of `details` is one case. */
function signalOf(
  kind: Signal['kind'],
  severity: Signal['severity'],
  label: string,
  details: string[],
  ids: Ids = {},
): Signal[] {
  if (details.length === 0) return [];
  const first = (list: keyof Ids): string[] => distinct(ids[list] ?? []).slice(0, MAX_REFERENCES);
  const references = {
    claimIds: first('claimIds'),
    findingIds: first('findingIds'),
    evidenceRefIds: first('evidenceRefIds'),
    skillIds: first('skillIds'),
  };
  const summary = `${label}: ${details.length}.`;
  return [{ signalId: `signal-${kind}`, kind, severity, summary, references, details }];
}

function ofClaims({ result: { claimSupport, claimVerificationResult } }: IssueSource): Signal[] {
  const problems = new Map(claimVerificationResult.issues.map(({ claimId, message }) => [claimId, message]));
  const casesAt = (...levels: SupportLevel[]): [string[], Ids] => {
    const claims = claimSupport.filter(({ supportLevel }) => levels.includes(supportLevel));
    const anchors = claims.flatMap((claim) => claim.anchors).filter(({ missing }) => !missing);
    return [
      claims.map(({ claimId, text, supportLevel }) => `(${problems.get(claimId) ?? supportLevel}) ${text}`),
      {
        claimIds: claims.map(({ claimId }) => claimId),
        evidenceRefIds: anchors.map(({ evidenceRefId }) => evidenceRefId),
        skillIds: anchors.map(({ context }) => context.skillId),
      },
    ];
  };
  return [
    ...signalOf('unsupported_claim', 'warning', 'Claims without support', ...casesAt('unsupported')),
    ...signalOf('uncertain_claim', 'info', 'Claims not fully checked', ...casesAt('partial', 'inference')),
  ];
}

function ofSkills({ manifest: { skills } }: IssueSource): Signal[] {
  const casesWith = (count: 'errorCount' | 'emptyResultCount'): [string[], Ids] => {
    const hit = skills.filter((skill) => skill[count] > 0);
    return [
      hit.map((skill) => `${skill.skillId}, in ${skill[count]} of ${skill.invocations} calls`),
      { skillIds: hit.map(({ skillId }) => skillId) },
    ];
  };
  return [
    ...signalOf('skill_error', 'error', 'Skills that failed', ...casesWith('errorCount')),
    ...signalOf(
      'skill_empty_result',
      'warning',
      'Skills that measured nothing',
      ...casesWith('emptyResultCount'),
    ),
  ];
}

function ofRun({ result }: IssueSource): Signal[] {
  const gates = Object.entries(result.analysisReceipt.qualityGates)
    .filter(([, outcome]) => outcome === 'partial')
    .map(([gate]) => (gate === 'finalReportContract' ? `${gate}: ${result.terminationMessage}` : gate));
  const scenes = (result.smartScenePreview?.scenes ?? [])
    .filter(({ confidenceScore }) => confidenceScore < MIN_SCENE_CONFIDENCE)
    .map(({ sceneType, confidenceScore }) => `${sceneType}: ${confidenceScore}`);
  // `weak` is no signal: it is what every question that names no app gets.
  const apps = result.identityResolutions.filter(({ status }) => status === 'missing');
  return [
    ...signalOf('partial_quality_gate', 'warning', 'Quality gates not passed', gates),
    ...signalOf('low_scene_confidence', 'info', 'Scenes of low confidence', scenes),
    ...signalOf(
      'identity_unresolved',
      apps.length === result.identityResolutions.length ? 'error' : 'warning',
      'Apps not found',
      apps.map(({ target, warnings }) => [`${target}:`, ...warnings].join(' ')),
    ),
  ];
}

function ofFeedback({ feedback, manifest }: IssueSource): Signal[] {
  const complaints = feedback.filter(({ rating }) => rating === 'negative');
  const about = (kind: string) =>
    complaints.filter(({ targetKind }) => targetKind === kind).map(({ targetId }) => targetId);
  return signalOf(
    'user_reported_inaccuracy',
    'warning',
    'Negative ratings from the user',
    complaints.map(({ dimensions = [], comment = '' }) => `(${dimensions.join(', ')}) ${comment}`),
    {
      claimIds: about('claim'),
      findingIds: about('finding'),
      evidenceRefIds: about('evidence'),
      skillIds: manifest.skills.map(({ skillId }) => skillId),
    },
  );
}

/** At most one of each kind, worst first. */
export const signalsOf = (source: IssueSource): Signal[] =>
  [ofFeedback, ofClaims, ofSkills, ofRun]
    .flatMap((detect) => detect(source))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
