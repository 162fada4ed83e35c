import type { Values } from './kinds.js';

export const SETTINGS = {};

export type ReplayConfig = object;

export const configOf = (_values: Values<typeof SETTINGS>): ReplayConfig => ({});
