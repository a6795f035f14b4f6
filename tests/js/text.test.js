import assert from 'node:assert/strict';
import { test } from 'node:test';

import { inQuotes } from '../../lib/js/src/text.js';

test('a message has no control, direction control or half of a pair', () => {
  for (const control of '\0\x1b\x7f\x80\x9b\x9f\u061c\u200e\u200f\u2028\u2029\u202a\u202e\u2066\u2069\ud800')
    assert.equal(inQuotes(`é${control}a`), "'é?a'");
  const letters = 'Ûß 夜に駆ける שלום 🎵\u00a0\u200d\u202f';
  assert.equal(inQuotes(letters), `'${letters}'`);
});
