export type Memory = object;

export const createMemory = (_dependencies: object): Memory => ({});
