// Run from the repository's root: .ci/node_modules/.bin/eslint --config .ci/eslint.config.js
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/testdata/', '**/dist/', 'npm/release/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: { eqeqeq: 'error', 'no-shadow': 'error', 'prefer-const': 'error' },
  },
  { files: ['docs/**', 'hoist/**'], languageOptions: { globals: globals.browser } },
];
