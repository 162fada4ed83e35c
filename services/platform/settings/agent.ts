import type { Values } from './kinds.js';

export const SETTINGS = {};

export type AgentConfig = object;

export const configOf = (_values: Values<typeof SETTINGS>): AgentConfig => ({});
