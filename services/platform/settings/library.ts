import type { Values } from './kinds.js';

export const SETTINGS = {};

export type LibraryConfig = object;

export const configOf = (_values: Values<typeof SETTINGS>): LibraryConfig => ({});
