import css from '@eslint/css';
import js from '@eslint/js';
import htmlParser from '@html-eslint/parser';
import esX from 'eslint-plugin-es-x';
import globals from 'globals';

import { markup } from './tools/lint/markup.js';
import { scripts } from './tools/lint/scripts.js';
import { styles } from './tools/lint/styles.js';

/** The files that a browser gets, which may use only what Safari 15.4 has. */
const inBrowser = (ending) =>
  ['daemon/web/pages', 'lib/js/src', 'lib/js/examples/browser'].map((folder) => `${folder}/**/*.${ending}`);

/** What one of the two Safaris lacks, and a page is as good without. */
const harmless = [
  // A Mac has no touch screen,
  'name="viewport"',
  'the event touchstart',
  'the property -webkit-tap-highlight-color',
  'the property -webkit-touch-callout',
  // and an iPhone no mouse or row of tabs.
  'cursor: not-allowed',
  'cursor: pointer',
  'rel="icon"',
  'the event contextmenu',
];

export default [
  { ignores: ['build*/', 'lib/js/types/'] },
  { plugins: { css, 'es-x': esX, safari: { rules: { markup, scripts, styles } } }, settings: { harmless } },
  {
    files: ['**/*.js'],
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-throw-literal': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['lib/js/**/*.js', 'daemon/web/pages/**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['tools/**/*.js'], languageOptions: { globals: globals.nodeBuiltin } },
  // Tests also hold functions that run in a page.
  {
    files: ['tests/**/*.js', 'lib/js/examples/**/*.js'],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
  {
    files: inBrowser('js'),
    rules: {
      'safari/scripts': 'error',
      // The parser refuses syntax from after 2022. This is the older syntax that Safari lacks or gets wrong,
      'es-x/no-class-static-block': 'error',
      'es-x/no-regexp-lookbehind-assertions': 'error',
      'es-x/no-top-level-await': 'error',
      // and this the newer that can be hidden in `new RegExp`.
      'es-x/no-regexp-duplicate-named-capturing-groups': 'error',
      'es-x/no-regexp-modifiers': 'error',
      'es-x/no-regexp-v-flag': 'error',
    },
  },
  { files: inBrowser('css'), language: 'css/css', rules: { 'safari/styles': 'error' } },
  { files: inBrowser('html'), languageOptions: { parser: htmlParser }, rules: { 'safari/markup': 'error' } },
];
