export const SCENES_CODES = {} as const;
