// Run from the repository's root: .ci/node_modules/.bin/eslint --config .ci/eslint.config.js
import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import globals from 'globals';

// The runtime's helpers are ES5 scripts that meet in one scope. The file name.js declares __feopack_name__.
const helpers = 'hoist/internal/format/helpers';
const helperNames = readdirSync(helpers).filter(file => file.endsWith('.js')).map(file => `__feopack_${file.slice(0, -3)}__`);

// So are those of lowering, where name.js declares __name.
const lowering = 'hoist/internal/lower/helpers';
const loweringNames = readdirSync(lowering).map(file => `__${file.slice(0, -3)}`);
const newerGlobals = ['BigInt', 'Promise', 'Reflect', 'SuppressedError', 'Symbol', 'WeakMap'];

export default [
  { ignores: ['**/testdata/', '**/dist/', 'npm/release/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: { eqeqeq: 'error', 'no-shadow': 'error', 'prefer-const': 'error' },
  },
  { files: ['docs/**', 'hoist/**'], languageOptions: { globals: globals.browser } },
  {
    files: [`${helpers}/*.js`],
    languageOptions: {
      ecmaVersion: 5,
      sourceType: 'script',
      globals: { Promise: 'readonly', Reflect: 'readonly', Symbol: 'readonly', ...Object.fromEntries(helperNames.map(name => [name, 'writable'])) },
    },
    rules: {
      'no-redeclare': ['error', { builtinGlobals: false }],
      'no-unused-vars': ['error', { caughtErrors: 'none', varsIgnorePattern: '^__feopack_\\w+__$' }],
    },
  },
  {
    files: [`${lowering}/*.js`],
    languageOptions: {
      ecmaVersion: 5,
      sourceType: 'script',
      globals: Object.fromEntries([...newerGlobals, ...loweringNames].map(name => [name, 'readonly'])),
    },
    rules: {
      'no-redeclare': ['error', { builtinGlobals: false }],
      'no-unused-vars': ['error', { varsIgnorePattern: '^__', argsIgnorePattern: '^_$', caughtErrorsIgnorePattern: '^ignored$' }],
    },
  },
];
