export type Windows = object;

export const createWindows = (_dependencies: object): Windows => ({});
