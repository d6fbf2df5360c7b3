// Each short way gives what the plain one would.
import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinPath } from '../../src/base/paths.ts';
import { wordFinder } from '../../src/formats/code-words.ts';

const textOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(''));

test('paths are joined as Node joins them', () => {
  const property = fc.property(fc.array(textOf(['a', '.', '..', '/', '.b'], 4), { maxLength: 3 }), (parts) => {
    const joined = posix.join(...parts).replace(/\/$/, '');
    expect(joinPath(...parts)).toBe(joined === '.' ? '' : joined);
  });
  fc.assert(property, { seed: 7, numRuns: 3000 });
});

test('the word finder misses no whole word, and finds no part of one', () => {
  const word = textOf(['a', 'B', '_', '1', 'kiln'], 4).filter(Boolean);
  const pieces = fc.array(fc.oneof(word, fc.constantFrom(' ', '.', '\n', 'é', '      ')), { maxLength: 30 });
  const property = fc.property(pieces, fc.array(word, { maxLength: 3 }), (parts, others) => {
    const text = parts.join('');
    const wanted = [...others, ...parts.filter((part, index) => index % 3 === 0 && /\w/.test(part))];
    const whole = text.match(/\w+/g) ?? [];
    expect(wordFinder(wanted)(Buffer.from(text))).toEqual(new Set(whole.filter((each) => wanted.includes(each))));
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});
