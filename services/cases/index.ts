export type Cases = object;

export const createCases = (_dependencies: object): Cases => ({});
