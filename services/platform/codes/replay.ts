export const REPLAY_CODES = {} as const;
