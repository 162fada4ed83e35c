import type { Scene, SceneJob, SmartSelection } from '../../../schemas/generated/scenes/scenes.js';
import { CodedError } from '../../platform/errors.js';
import { SCENE_TYPES } from './types.js';

const MAX_JOBS = 20;
const SEVERITY_RANK = { bad: 3, warning: 2, unknown: 0, good: 1 };
const SCOPES = new Map([
  ['scene_types', { list: 'sceneTypes', field: 'sceneType', max: 64 } as const],
  ['scene_ids', { list: 'sceneIds', field: 'id', max: 128 } as const],
]);

/** A system animation or a key is short, and what it sets off in an app comes after it. */
const SYSTEM_DEEDS = ['screen_unlock', 'back_key', 'home_key', 'recents_key', 'window_transition'];
const AFTERMATH_NS = 500_000_000n;

export interface PlannedScene {
  scene: Scene;
  interval: SceneJob['interval'];
}

export const invalidSelection = (message: string): CodedError =>
  new CodedError('INVALID_SMART_SELECTION', message);

/** All that can be checked without the trace. */
export function checkSelectionShape(selection: SmartSelection): void {
  const { scope = 'all' } = selection;
  if (scope === 'all') return;
  const rule = SCOPES.get(scope);
  if (!rule) throw invalidSelection('smartSelection.scope must be all, scene_types or scene_ids.');
  const values = selection[rule.list];
  if (!values?.length || values.length > rule.max)
    throw invalidSelection(
      `With the scope ${scope}, smartSelection.${rule.list} must list 1 to ${rule.max}.`,
    );
  if (scope === 'scene_types' && !values.some((type) => SCENE_TYPES.has(type)))
    throw invalidSelection(`smartSelection.sceneTypes names none of: ${[...SCENE_TYPES.keys()].join(', ')}.`);
}

/** The eligible scenes, or those that are asked for, eligible or not. */
export function selectScenes(scenes: Scene[], selection: SmartSelection = {}): Scene[] {
  checkSelectionShape(selection);
  const rule = SCOPES.get(selection.scope ?? 'all');
  if (!rule) return scenes.filter(({ analysisEligible }) => analysisEligible);
  const wanted = new Set(selection[rule.list]);
  const chosen = scenes.filter((scene) => wanted.has(scene[rule.field]));
  if (rule.field === 'id' && chosen.length < wanted.size)
    throw invalidSelection('smartSelection.sceneIds names a scene that this trace lacks. Preview it again.');
  return chosen;
}

/** The Skill that suits a scene's frames. */
export const skillFor = (skillId: string, scene?: Scene): string =>
  skillId === 'scrolling_analysis' && scene?.metadata.renderer ? 'flutter_scrolling_analysis' : skillId;

function rangeParams(type: string, startTs: string, endTs: string, app?: string) {
  const isSystemDeed = SYSTEM_DEEDS.includes(type);
  return {
    ...(app && !isSystemDeed && { package: app }),
    start_ts: startTs,
    end_ts: isSystemDeed ? String(BigInt(endTs) + AFTERMATH_NS) : endTs,
  };
}

/** That of the worst of the scene and the parts that its job covers. A launch that never ends may be the worst of all. */
function priorityOf(scene: Scene, byId: Map<string, Scene>): number {
  if (scene.conflicts?.some(({ type }) => type === 'invalid_timing')) return SEVERITY_RANK.bad;
  const covered = (scene.childSceneIds ?? [])
    .flatMap((id) => byId.get(id) ?? [])
    .filter((part) => !part.analysisEligible);
  return Math.max(SEVERITY_RANK[scene.severity], ...covered.map((part) => priorityOf(part, byId)));
}

/** A Skill for each scene that has one: the worst and longest first, and no more than a run can afford. */
export function planScenes(chosen: Scene[], all: Scene[]): PlannedScene[] {
  const byId = new Map(all.map((scene) => [scene.id, scene]));
  const planned = chosen.flatMap((scene) => {
    const { id, sceneType, startTs, endTs, processName } = scene;
    const skill = SCENE_TYPES.get(sceneType)?.skill;
    if (!skill) return [];
    // Launches can overlap, and their Skill chooses by where one begins.
    const params = rangeParams(sceneType, startTs, skill === 'startup_detail' ? startTs : endTs, processName);
    const route = { displayedSceneId: id, priority: priorityOf(scene, byId), routeRuleId: sceneType };
    return [{ scene, interval: { ...route, skillId: skillFor(skill, scene), params } }];
  });
  return planned
    .sort((a, b) => b.interval.priority - a.interval.priority || b.scene.durationMs - a.scene.durationMs)
    .slice(0, MAX_JOBS);
}
