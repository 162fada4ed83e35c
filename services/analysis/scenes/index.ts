export { SCENE_SKILL, scenesOf, verifyScenes } from './detection.js';
export {
  checkSelectionShape,
  invalidSelection,
  planScenes,
  selectScenes,
  skillFor,
  type PlannedScene,
} from './selection.js';
export { countByType, insightsOf, mainProcessOf, summaryOf, tracksOf, type SceneAnalysis } from './story.js';
export { SCENE_TYPES } from './types.js';
export { PIPELINE_SKILL, rangeToTeach, teachingOf } from './teaching.js';
