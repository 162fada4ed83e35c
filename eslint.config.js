import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const ENTRY_POINTS = ['**/cli/**', '**/app.js'];
const HTTP = [...ENTRY_POINTS, '**/routes/**', '**/plugins/**', 'fastify', 'fastify-*', '@fastify/*'];
const FAMILIES = readdirSync('services').filter(
  (name) => !['analysis', 'platform', 'index.ts'].includes(name),
);

/** Imports point one way: entry points, routes, plugins, family services, analysis, platform. */
const forbid = (files, group, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group }, ...patterns] }] },
});
const outside = (depth, folders) => ({ regex: `^(\\.\\./){${depth}}(${folders.join('|')})/` });
const pastAnIndex = {
  regex: `^\\.\\./(services/)?(${[...FAMILIES, 'analysis'].join('|')})/(?!index\\.js$)`,
  message: 'Reach another family through its index.',
};
const DATABASE = ['**/platform/db/**', '**/platform/blobs/**', 'kysely', 'pg'];

export default defineConfig(
  { ignores: ['dist', 'vendor', '.tap'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-eval': 'error',
      'no-new-func': 'error',
    },
  },
  {
    files: ['**/*.ts'],
    ignores: ['services/platform/config.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'env', message: 'Add a setting.' },
      ],
    },
  },
  {
    files: ['**/*.ts'],
    ignores: ['**/privileged.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'MemberExpression[property.name="privileged"]', message: 'Use db.scoped.' },
      ],
    },
  },
  {
    files: ['viewer/**', 'test/browser/**'],
    languageOptions: { globals: globals.browser },
  },
  forbid(['viewer/**'], [...HTTP, ...DATABASE, 'node:*']),
  forbid(['routes/**'], ENTRY_POINTS, pastAnIndex),
  forbid(['plugins/**'], [...ENTRY_POINTS, '**/routes/**'], pastAnIndex),
  forbid(['services/**'], HTTP, pastAnIndex),
  forbid(['services/analysis/*'], [...HTTP, ...DATABASE], outside(1, FAMILIES)),
  forbid(['services/analysis/*/*'], [...HTTP, ...DATABASE], outside(2, FAMILIES)),
  forbid(['services/platform/**'], HTTP, outside('1,2', [...FAMILIES, 'analysis'])),
);
