export type TraceTools = object;

export const createTraceTools = (_dependencies: object): TraceTools => ({});
