import { joinPath } from '../../repo/paths.ts';
import type { Document, Fence, Setting } from './document.ts';
import { hedgesAfter, hedgesCommand, isClaimed, isOtherTopic } from './wording.ts';

/** One simple command that the text tells its reader to run. */
export interface ShellCommand extends Setting {
  /** Without the variables that are set before it, and without redirections. */
  words: [string, ...string[]];
  line: number;
  /** Where a `cd` before it went, as typed. */
  folder?: string;
  /** The comments and prose that explain it. */
  about: string;
}

const SHELLS = /^(|bash|sh|shell|zsh|fish|console|terminal|shell-?session|powershell|pwsh|ps1|cmd|bat)$/;
const WORD = /&&|\|\|?|[;()]|(?:"[^"]*"|'[^']*'|[^\s;&|()])+/g;
const LONGEST_LINE = 1000;

/** The simple commands of one line, and its comment. Placeholders such as `<file>` make a shell's own parser no use. */
function split(line: string): { commands: string[][]; comment: string } {
  const words =
    line
      .slice(0, LONGEST_LINE)
      .replace(/^\s*[$>%] /, '')
      .match(WORD) ?? [];
  const hash = words.findIndex((word) => word.startsWith('#'));
  const commands: string[][] = [[]];
  for (const word of hash < 0 ? words : words.slice(0, hash)) {
    const current = commands.at(-1) ?? [];
    if (/^(&&|\|\|?|[;()])$/.test(word)) commands.push([]);
    else if (current.length > 0 || !/^(\w+=|(sudo|time|env)$)/.test(word))
      current.push(word.replace(/^(["'])(.*)\1$/, '$2'));
  }
  const withoutRedirection = (command: string[]): string[] => {
    const at = command.findIndex((word) => /^\d?>/.test(word));
    return at < 0 ? command : command.slice(0, at);
  };
  return { commands: commands.map(withoutRedirection), comment: hash < 0 ? '' : words.slice(hash).join(' ') };
}

type Place = Omit<ShellCommand, 'words' | 'folder'>;

/** Reads lines in order, and remembers where `cd` went. */
function session(): (commands: string[][], place: Place) => ShellCommand[] {
  let folder: string | undefined;
  return (commands, place) =>
    commands.flatMap(([program, ...rest]) => {
      if (program === undefined) return [];
      const command: ShellCommand = { ...place, words: [program, ...rest], folder };
      if (program === 'cd' || program === 'pushd') folder = joinPath(folder ?? '', rest[0] ?? '~');
      return [command];
    });
}

function commandsOfFence(fence: Fence): ShellCommand[] {
  const { headings, leadIn, language, lines } = fence;
  if (!SHELLS.test(language) || isOtherTopic(fence) || hedgesCommand(leadIn)) return [];
  // What such a block runs later may be what it has just made, or part of another project.
  const makes = lines.findIndex((text) =>
    /^\W{0,4}(git clone|mkdir|cat\b.{0,200}<<|\w+ (create|init|new)\b)/.test(text),
  );
  const read = session();
  let remark = '';
  return lines.slice(0, makes < 0 ? undefined : makes).flatMap((text, index) => {
    const { commands, comment } = split(text);
    if (commands.flat().length === 0) {
      remark = comment && `${remark} ${comment}`.slice(-LONGEST_LINE);
      return [];
    }
    const about = `${remark} ${comment}`;
    const found = read(commands, { headings, leadIn, about, line: fence.line + index });
    return hedgesCommand(about) ? [] : found;
  });
}

/** The commands in shell fences and code spans, less those that are examples or are advised against. */
export function commandsOf({ spans, fences }: Document): ShellCommand[] {
  const inline = spans.flatMap((span) => {
    const { kind, text, line, headings, leadIn, before, after } = span;
    if (kind !== 'code' || !text.includes(' ') || !isClaimed(span, hedgesCommand) || hedgesAfter(after)) return [];
    return session()(split(text).commands, { headings, leadIn, line, about: `${before} ${after}` });
  });
  return [...inline, ...fences.flatMap(commandsOfFence)];
}
