import type { Values } from './kinds.js';

export const SETTINGS = {};

export type ScenesConfig = object;

export const configOf = (_values: Values<typeof SETTINGS>): ScenesConfig => ({});
