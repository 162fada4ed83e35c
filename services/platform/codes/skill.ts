export const SKILL_CODES = {
  invalid_parameter: 400,
  skill_not_found: 404,
  unknown_skill: 404,
  invalid_skill: 422,
  unsupported_skill_type: 422,
} as const;
