import type { Values } from './kinds.js';

export const SETTINGS = {};

export type KnowledgeConfig = object;

export const configOf = (_values: Values<typeof SETTINGS>): KnowledgeConfig => ({});
