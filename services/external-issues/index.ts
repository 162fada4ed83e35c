export type ExternalIssues = object;

export const createExternalIssues = (_dependencies: object): ExternalIssues => ({});
