export const KNOWLEDGE_CODES = {} as const;
