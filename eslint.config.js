import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', 'lib/js/types/'] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-throw-literal': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['lib/js/**', 'daemon/web/pages/**'], languageOptions: { globals: globals.browser } },
  // Tests also hold functions that run in a page.
  {
    files: ['tests/**', 'lib/js/examples/**'],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
];
