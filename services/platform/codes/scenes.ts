export const SCENES_CODES = {
  INVALID_SMART_SELECTION: 400,
  reconstruction_not_completed: 400,
  no_deep_dive: 400,
  reconstruction_not_found: 404,
  scene_report_not_found: 404,
  scene_detection_failed: 422,
} as const;
