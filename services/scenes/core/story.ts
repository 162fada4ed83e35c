import type { Scene, SceneReport, SceneTracks } from '../../../schemas/generated/scenes/scenes.js';
import { counted, formatValue } from '../../analysis/format.js';
import { isCaveat } from '../../analysis/skills/caveats.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { distinct, groupBy } from '../../platform/collections.js';

const MAX_TOLD = 5;

export interface SceneAnalysis {
  scene: Scene;
  skillId: string;
  params: Record<string, unknown>;
  analysed: Analysed;
  /** The call in the run's log. */
  taskId: string;
}

export const countByType = (scenes: Scene[]): Record<string, number> =>
  Object.fromEntries(
    [...groupBy(scenes, ({ sceneType }) => sceneType)].map(([type, all]) => [type, all.length]),
  );

export const mainProcessOf = (scenes: Scene[]): string | undefined =>
  [
    ...groupBy(
      scenes.filter(({ sceneRole, processName }) => sceneRole === 'action' && processName),
      ({ processName = '' }) => processName,
    ),
  ].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];

const titleOf = ({ label, id, durationMs }: Scene): string =>
  `${label} (${id}, ${formatValue(durationMs, 'ms')})`;

/** What the Skills found wrong, worst scene first. */
export const insightsOf = (analyses: SceneAnalysis[]): SceneReport['insights'] =>
  analyses.flatMap(({ scene, analysed }) => {
    const findings = analysed.diagnostics.filter((found) => found.severity !== 'info' && !isCaveat(found));
    if (!findings[0]) return [];
    return {
      title: titleOf(scene),
      body: distinct(findings.flatMap(({ message, suggestions = [] }) => [message, ...suggestions])).join(
        ' ',
      ),
      relatedDisplayedSceneIds: [scene.id],
      severity: findings[0].severity,
      evidenceRefIds: distinct(findings.flatMap(({ evidenceRefIds }) => evidenceRefIds)),
    };
  });

/** The scenes in a line, then the Skills' own words on the worst of them. */
export function summaryOf(detection: Analysed, analyses: SceneAnalysis[], wanted: number): string {
  const left = wanted - analyses.length;
  return [
    detection.summary,
    ...detection.diagnostics.filter(({ id }) => id !== 'no_scenes').map(({ message }) => message),
    ...analyses.slice(0, MAX_TOLD).map(({ scene, analysed }) => `${titleOf(scene)}: ${analysed.summary}`),
    ...(left > 0 ? [`Not analysed: ${counted(left, 'scene')} of ${wanted}.`] : []),
  ].join('\n\n');
}

export const tracksOf = (scenes: Scene[]): Omit<SceneTracks, 'success'> => ({
  tracks: scenes.map(({ id, sceneType: type, label, startTs, endTs, durationMs, processName }) => ({
    id,
    type,
    label,
    startTs,
    endTs,
    durationMs,
    processName,
  })),
  scenes: scenes.map(({ id, sceneType, startTs, endTs, durationMs, processName, metadata, severity }) => ({
    id,
    type: sceneType,
    sceneType,
    startTs,
    endTs,
    durationMs,
    metadata,
    severity,
    appPackage: processName,
  })),
});
