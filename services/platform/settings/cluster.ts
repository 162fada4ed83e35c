import type { Values } from './kinds.js';

export const SETTINGS = {};

export type ClusterConfig = object;

export const configOf = (_values: Values<typeof SETTINGS>): ClusterConfig => ({});
