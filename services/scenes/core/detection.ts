import type { Scene, SceneVerification } from '../../../schemas/generated/scenes/scenes.js';
import { counted } from '../../analysis/format.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { stepOf } from './tables.js';
import { SCENE_TYPES } from './types.js';

export const SCENE_SKILL = 'scene_reconstruction';
const STEP = 'scenes';

const CONFLICTS = {
  invalid_timing: { severity: 'warning', message: 'The launch does not finish in this trace.' },
  ambiguous_boundary: { severity: 'warning', message: 'Another launch overlaps this one.' },
  type_mismatch: {
    severity: 'info',
    message: "The system gave the launch another type than the app's own slices show.",
  },
} as const;

interface SceneRow {
  scene_id: string;
  type: string;
  process: string | null;
  ts: string;
  end_ts: string;
  dur_ms: number;
  severity: Scene['severity'];
  confidence: number;
  reason: string;
  detail: string | null;
  frames: number | null;
  janky_frames: number | null;
  is_flutter: number;
  conflict: keyof typeof CONFLICTS | null;
}

function toScene(row: SceneRow, rowIndex: number, evidenceRefId: string): Scene {
  const { label = row.type, role = 'marker' } = SCENE_TYPES.get(row.type) ?? {};
  return {
    id: row.scene_id,
    sceneType: row.type,
    label: row.process ? `${label} in ${row.process}` : label,
    sourceStepId: STEP,
    startTs: row.ts,
    endTs: row.end_ts,
    durationMs: row.dur_ms,
    processName: row.process ?? undefined,
    metadata: {
      detail: row.detail ?? undefined,
      frames: row.frames ?? undefined,
      jankyFrames: row.janky_frames ?? undefined,
      renderer: row.is_flutter ? 'flutter' : undefined,
    },
    severity: row.severity,
    sceneRole: role,
    analysisEligible: role === 'action',
    confidenceScore: row.confidence,
    confidenceLevel: row.confidence >= 0.8 ? 'high' : row.confidence >= 0.5 ? 'medium' : 'low',
    confidenceReasons: [row.reason],
    evidenceRefs: [{ sourceStepId: STEP, rowIndex, role: 'primary', evidenceRefId }],
    conflicts: row.conflict ? [{ type: row.conflict, ...CONFLICTS[row.conflict] }] : undefined,
    analysisState: 'not_planned',
  };
}

/** Joins each scene to the latest that it can be a part of and begins in. Scenes come in order of time. */
function nest(scenes: Scene[]): void {
  const latest = new Map<string, Scene>();
  for (const scene of scenes) {
    const keyOf = (type: string): string => `${type} ${scene.processName}`;
    const parent = SCENE_TYPES.get(scene.sceneType)
      ?.partOf?.map((type) => latest.get(keyOf(type)))
      .findLast((candidate) => candidate && BigInt(scene.startTs) <= BigInt(candidate.endTs));
    latest.set(keyOf(scene.sceneType), scene);
    if (!parent) continue;
    scene.parentSceneId = parent.id;
    (parent.childSceneIds ??= []).push(scene.id);
    // Analysing the whole covers a part that lies inside it.
    if (BigInt(scene.endTs) <= BigInt(parent.endTs)) scene.analysisEligible = false;
  }
}

export function scenesOf(detection: Analysed): Scene[] {
  const { rows, evidenceRefId } = stepOf<SceneRow>(detection, STEP);
  const scenes = rows.map((row, index) => toScene(row, index, evidenceRefId));
  nest(scenes);
  return scenes;
}

export function verifyScenes(scenes: Scene[], { diagnostics }: Analysed): SceneVerification {
  const idsOf = (test: (scene: Scene) => unknown): string[] => scenes.filter(test).map(({ id }) => id);
  const issues: SceneVerification['issues'] = [
    ...diagnostics.map(({ id, severity, message }) => ({
      severity: severity === 'info' ? severity : ('warning' as const),
      type: id,
      message,
    })),
    ...scenes.flatMap(({ id, conflicts = [] }) => conflicts.map((each) => ({ sceneId: id, ...each }))),
  ];
  const doubts = issues.filter(({ severity }) => severity === 'warning').length;
  return {
    status: scenes.length === 0 ? 'skipped' : doubts > 0 ? 'needs_review' : 'passed',
    verifier: 'deterministic',
    summary: `Checked ${counted(scenes.length, 'scene')} for lost data and for unfinished or overlapping launches: ${counted(doubts, 'doubt')}.`,
    checkedSceneCount: scenes.length,
    lowConfidenceSceneIds: idsOf(({ confidenceLevel }) => confidenceLevel === 'low'),
    conflictSceneIds: idsOf(({ conflicts }) => conflicts),
    issues,
  };
}
