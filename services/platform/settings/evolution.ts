import type { Values } from './kinds.js';

export const SETTINGS = {};

export type EvolutionConfig = object;

export const configOf = (_values: Values<typeof SETTINGS>): EvolutionConfig => ({});
