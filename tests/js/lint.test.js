// The linter holds all that a browser gets to what Safari 15.4 has.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ESLint } from 'eslint';

import { root } from './support/daemon.js';

const eslint = new ESLint({ cwd: root });

/** Only those about Safari. The file need not exist. */
async function complaints(text, filePath) {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  return messages
    .filter(({ fatal, ruleId }) => fatal || /^(safari|es-x)\//.test(ruleId))
    .map(({ message }) => message)
    .join('\n');
}

/** For each kind of file: samples with what the complaint must say, and samples that must pass. */
const samples = {
  js: {
    refused: [
      ['class A { static {} }', /static block/],
      ['class A { a = 2 * (b + 1); }', /lacks parentheses/],
      ['/(?<=a)b/;', /lookbehind/],
      ["new RegExp('(?<!a)b');", /lookbehind/],
      ['/a/v;', /regular expression flag/],
      ["new RegExp('a', 'v');", /'v' flag/],
      ['await 1;', /top-level 'await'/],
      ['[2, 1].toSorted();', /lacks toSorted/],
      ['new Uint8Array(1).with(0, 1);', /lacks with/],
      ["JSON.parse('[]').toReversed();", /lacks toReversed/],
      ['new Map().keys().map(String);', /lacks map/],
      ['Object.groupBy([], String);', /lacks groupBy/],
      ['const { withResolvers } = Promise;', /lacks withResolvers/],
      ['new OffscreenCanvas(1, 1);', /lacks OffscreenCanvas/],
      ['new CSSStyleSheet();', /lacks CSSStyleSheet/],
      ['window.requestIdleCallback(() => {});', /lacks requestIdleCallback/],
      ["document.createElement('canvas').getContext('2d')?.roundRect(0, 0, 1, 1);", /lacks roundRect/],
      ['AbortSignal.timeout(1);', /lacks timeout/],
      ["new AudioContext()['outputLatency'];", /lacks outputLatency/],
      ['document.body.requestFullscreen();', /lacks requestFullscreen/],
      ['document.body.focus({ preventScroll: true });', /on iOS 15.4 lacks preventScroll/],
      ['/** @type {Partial<HTMLElement>} */ const fields = { inert: true };', /lacks inert/],
      ["document.body.style.containerType = 'size';", /lacks containerType/],
      ["addEventListener('scrollend', () => {});", /lacks the event scrollend/],
    ],
    allowed: [
      '[1].findLast(Boolean); [1].at(-1); [1].map(String); Object.hasOwn({}, "a"); structuredClone(1);',
      'class Pen { #a = 1; roundRect() { return #a in this; } } new Pen().roundRect();',
      "document.createElement('dialog').showModal(); new AudioContext().baseLatency;",
      "addEventListener('keydown', () => {}, { capture: true });",
    ],
  },
  css: {
    refused: [
      ['a { color: color-mix(in srgb, red, blue); }', /lacks color-mix/],
      ['a { --tone: rgb(from red r g b); }', /lacks from in rgb/],
      ['a { b { top: 0; } }', /lacks nesting/],
      ['a { &:hover { top: 0; } }', /lacks nesting/],
      ['@container (min-width: 1px) { a { top: 0; } }', /lacks @container/],
      ['a { top: calc(1px + 1cqw); }', /lacks the unit cqw/],
      ['@media (width >= 1px) { a { top: 0; } }', /lacks ranges/],
      ['@media (scripting: none) { a { top: 0; } }', /lacks the query scripting/],
      ['a { user-select: none; }', /lacks the property user-select/],
      ['a { -webkit-text-wrap: balance; text-wrap: balance; }', /lacks the property text-wrap/],
      ['a { grid-template-rows: subgrid; }', /lacks grid-template-rows: subgrid/],
      ['a:user-invalid { top: 0; }', /lacks the selector user-invalid/],
      ['a:nth-child(2):popover-open { top: 0; }', /lacks the selector popover-open/],
    ],
    allowed: [
      '@layer a { a:has(b) { height: 100dvh; -webkit-user-select: none; user-select: none; } }',
      '@media (min-width: 1px) { a { color: oklch(50% 0.1 20); } }',
    ],
  },
  html: {
    refused: [
      ['<p inert></p>', /lacks the attribute inert/],
      ['<p popover></p>', /lacks the attribute popover/],
      ['<search></search>', /lacks <search>/],
      ['<script type="importmap"></script>', /lacks type="importmap"/],
      ['<script>[].toSorted();</script>', /files of their own/],
      ['<style></style>', /files of their own/],
      ['<p style="top: 1cqw"></p>', /files of their own/],
    ],
    allowed: ['<dialog open><input type="range"></dialog><script type="module" src="a.js"></script>'],
  },
};

for (const [ending, { refused, allowed }] of Object.entries(samples)) {
  test(`the linter knows what Safari 15.4 lacks of ${ending}`, async () => {
    const file = `daemon/web/pages/sample.${ending}`;
    for (const [text, complaint] of refused) assert.match(await complaints(text, file), complaint, text);
    for (const text of allowed) assert.equal(await complaints(text, file), '', text);
  });
}

test('that holds for the library and its example too, but not for tests', async () => {
  const text = '[].toSorted();';
  for (const folder of ['lib/js/src/judge', 'lib/js/examples/browser'])
    assert.match(await complaints(text, `${folder}/sample.js`), /lacks toSorted/);
  assert.equal(await complaints(text, 'tests/js/sample.js'), '');
});
