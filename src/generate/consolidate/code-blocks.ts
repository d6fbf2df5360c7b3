// What a code block holds.
import { type Part, textOf } from '../../formats/outline/part.ts';
import { oneLine } from '../../formats/text.ts';

const SHELL_FENCE = /^ *(```|~~~)[`~]* *(bash|console|powershell|pwsh|sh|shell|zsh)?\s*$/;
const TREE = /[├└│]/;

/** A fence without a language most often holds commands too. */
export const isShell = (part: Part): boolean =>
  part.kind === 'code' && SHELL_FENCE.test(part.lines[0] ?? '') && !part.lines.some((line) => TREE.test(line));

export const withoutComment = (line: string): string => oneLine(line.replace(/(^|\s)#(\s.*|$)/, ''));

export const commandsOf = (code: Part): string[] => textOf(code).split('\n').map(withoutComment).filter(Boolean);

/** The commands after one of these depend on it. */
export const setsState = (code: Part): boolean =>
  commandsOf(code).some((command) => /^(cd|export|pushd|set|source|\.) /.test(command));

/** The runs of lines between blank ones. */
export const stanzasOf = ({ lines }: Part): string[] =>
  lines
    .slice(1, -1)
    .join('\n')
    .split(/\n\s*\n/);

export function setStanzas(code: Part, stanzas: readonly string[]): void {
  code.lines = code.lines.toSpliced(1, code.lines.length - 2, ...stanzas.join('\n\n').split('\n'));
}

const unaligned = (text: string): string => text.replace(/(?<=\S) +#/g, ' #').replace(/ +$/gm, '');

/** Whether a block has all the lines of another, in order and with no other command between them. */
function hasAllLines(whole: Part, piece: Part): boolean {
  const inRow = (code: Part): string => `\n${commandsOf(code).join('\n')}\n`;
  const wanted = unaligned(textOf(piece)).split('\n');
  for (const line of unaligned(textOf(whole)).split('\n')) if (line === wanted[0]) wanted.shift();
  return wanted.length === 0 && inRow(whole).includes(inRow(piece));
}

/**
 * Makes `code` hold each line of `other` too, where that gives none twice: one has all the lines of the other, or both
 * list independent commands and half of them are the same to the letter.
 */
export function absorbs(code: Part, other: Part): boolean {
  if (!isShell(code) || !isShell(other)) return false;
  if (hasAllLines(code, other)) return true;
  if (hasAllLines(other, code)) {
    code.lines = other.lines;
    return true;
  }
  const [stanzas, coming] = [stanzasOf(code), stanzasOf(other)];
  const isKnown = (stanza: string): boolean => stanzas.map(unaligned).includes(unaligned(stanza));
  const fresh = coming.filter((stanza) => !isKnown(stanza));
  const [commands, comments] = [commandsOf(code), code.lines.filter((line) => line.startsWith('#'))];
  const isVersion = (stanza: string): boolean =>
    stanza.split('\n').some((line) => comments.includes(line) || commands.includes(withoutComment(line)));
  const isLabelled = (stanza: string): boolean => stanza.startsWith('# ') && !/^# (Step )?\d/i.test(stanza);
  const isMenu = coming.every(isLabelled) && !setsState(code) && !setsState(other);
  if (!isMenu || fresh.length > coming.length / 2 || fresh.some(isVersion) || code.lines.at(-1) !== other.lines.at(-1))
    return false;
  setStanzas(code, [...stanzas, ...fresh]);
  return true;
}
