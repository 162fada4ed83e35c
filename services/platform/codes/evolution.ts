export const EVOLUTION_CODES = {} as const;
