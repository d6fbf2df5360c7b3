import fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { plainYaml, stringifyYaml } from '../../src/formats/yaml.ts';

const PIECES = [
  'a',
  'y',
  'N',
  'no',
  'On',
  'off',
  'true',
  'Null',
  'inf',
  'NaN',
  'e',
  '1',
  '0x',
  ' ',
  ',',
  '.',
  '/',
  '-',
  '_',
  ':',
  '#',
  '*',
  '\n',
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(''));

test('plain lines are written as the library writes them', () => {
  const property = fc.property(text, fc.oneof(text, fc.boolean()), (key, value) => {
    for (const data of [{ name: value }, { [key]: 'kiln' }])
      expect(stringifyYaml(data)).toBe(dump(data, { lineWidth: -1 }));
  });
  fc.assert(property, { seed: 7, numRuns: 3000 });
});

test('plain lines are read as the library reads them', () => {
  const marks = [...'"\'\\[]{}&*!|>%@`?~=<\té'];
  const value = fc.array(fc.constantFrom(...PIECES, ...marks), { maxLength: 4 }).map((pieces) => pieces.join(''));
  let taken = 0;
  const property = fc.property(text, value, (key, typed) => {
    for (const header of [
      `\nname: ${typed}`,
      `name: a${typed}\nname: "${typed}"`,
      `name: '${typed}'`,
      `${key}: a${typed}`,
    ]) {
      const data = plainYaml(header);
      if (!data) continue;
      taken++;
      expect(data).toEqual(load(header, { json: true }));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 5000 });
  expect(taken).toBeGreaterThan(1000);
});
