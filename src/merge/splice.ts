import { sha256 } from '../formats/hash.ts';
import { type Block, FORMAT_VERSION, splitLines } from './scan.ts';

const hashOf = (body: string): string => sha256(body.replace(/\s+/g, '')).slice(0, 8);
const words = (body: string): string => body.trim().replace(/\s+/g, ' ');

/** An empty pair of markers is no edit: it is how a team says where the block should go. */
export const isEdited = ({ body, hash }: Block): boolean => body.trim() !== '' && hashOf(body) !== hash;

function lineEndOf(text: string): string {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (!text.includes('\n')) return text.includes('\r') ? '\r' : '\n';
  return count(/\r\n/g) * 2 > count(/\n/g) ? '\r\n' : '\n';
}

/** The text with `body` in its block. A block that only a formatter has touched stays as it is. */
export function withBlock(text: string, block: Block | undefined, body: string): string {
  const hash = hashOf(body);
  if (block?.hash === hash && words(block.body) === words(body)) return text;
  const eol = lineEndOf(text);
  const marked = `<!-- aiwg:begin v${FORMAT_VERSION} ${hash} -->\n\n${body}\n\n<!-- aiwg:end -->`.replaceAll('\n', eol);
  // Exactly one line end goes before a new block, so that `withoutBlock` can give back the very same bytes.
  if (!block) return `${text}${text === '' ? '' : eol}${marked}${eol}`;
  const lines = splitLines(text);
  const lastLineEnd = /[\r\n]*$/.exec(lines[block.last] ?? '')?.[0] ?? '';
  return lines.toSpliced(block.first, block.last - block.first + 1, marked + lastLineEnd).join('');
}

export function withoutBlock(text: string, block: Block): string {
  const lines = splitLines(text);
  const [before, after] = [lines.slice(0, block.first), lines.slice(block.last + 1)];
  const isBlank = (line: string | undefined): boolean => line?.trim() === '';
  if (after.length === 0) return before.join('').replace(/(\r\n|\r|\n)$/, '');
  const dropsGap = isBlank(after[0]) && (before.length === 0 || isBlank(before.at(-1)));
  return [...before, ...after.slice(Number(dropsGap))].join('');
}
