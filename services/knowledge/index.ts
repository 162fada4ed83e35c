export type Knowledge = object;

export const createKnowledge = (_dependencies: object): Knowledge => ({});
