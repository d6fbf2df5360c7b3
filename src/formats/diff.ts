import { plainText } from './text.ts';

/** Past this many changed lines a diff takes long to find, and nobody reads it. */
const MAX_EDITS = 2000;

export function diffOf(path: string, before: Buffer | string | undefined, after: Buffer | string | undefined): string {
  const [from, to] = [
    before === undefined ? '/dev/null' : `a/${path}`,
    after === undefined ? '/dev/null' : `b/${path}`,
  ];
  const [old, next] = [before, after].map((content) =>
    Buffer.isBuffer(content) ? plainText(content) : (content ?? ''),
  ) as [string, string];
  if (old.includes('\0') || next.includes('\0')) return `Binary files ${from} and ${to} differ\n`;
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = require('diff') as typeof import('diff');
  const maxEditLength = old === '' || next === '' ? Number.POSITIVE_INFINITY : MAX_EDITS;
  const patch = createTwoFilesPatch(from, to, old, next, undefined, undefined, {
    context: 3,
    maxEditLength,
    headerOptions: FILE_HEADERS_ONLY,
  });
  return patch ?? `Files ${from} and ${to} differ in more than ${MAX_EDITS} lines\n`;
}
