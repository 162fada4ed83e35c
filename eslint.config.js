import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const LITERAL_SPREAD = {
  selector: 'SpreadElement > :matches(ObjectExpression, ArrayExpression)',
  message: 'Write the members in place. A spread hides them from the check for unknown fields.',
};

export default defineConfig(
  { ignores: ['dist', 'vendor', '.tap'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { 'no-restricted-syntax': ['error', LITERAL_SPREAD] },
  },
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
        LITERAL_SPREAD,
        { selector: 'MemberExpression[property.name="privileged"]', message: 'Use db.scoped.' },
      ],
    },
  },
  {
    files: ['viewer/**', 'test/browser/**'],
    languageOptions: { globals: globals.browser },
  },
);
