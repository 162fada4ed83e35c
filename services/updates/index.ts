export type Updates = object;

export const createUpdates = (_dependencies: object): Updates => ({});
