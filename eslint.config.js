import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const LITERAL_SPREAD = {
  selector: 'SpreadElement > :matches(ObjectExpression, ArrayExpression)',
  message: 'Write the members in place. A spread hides them from the check for unknown fields.',
};
const PRIVILEGED = { selector: 'MemberExpression[property.name="privileged"]', message: 'Use db.scoped.' };
const RUN_TABLES = {
  selector:
    'CallExpression[callee.property.name=/From$|Into$|Table$|Join$/] > Literal[value=/^(runs|run_events)$/]',
  message: 'Use the queries of services/runs, which type a run by its kind.',
};
const refusing = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-syntax': ['error', LITERAL_SPREAD, ...patterns] },
});

export default defineConfig(
  { ignores: ['dist', 'vendor', '.tap'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  refusing(['**/*.js']),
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
  refusing(['**/*.ts'], PRIVILEGED, RUN_TABLES),
  refusing(['**/privileged.ts'], RUN_TABLES),
  refusing(['services/runs/**'], PRIVILEGED),
  {
    files: ['viewer/**', 'console/scripts/**', 'test/browser/**'],
    languageOptions: { globals: globals.browser },
  },
);
