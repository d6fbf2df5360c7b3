import { parseBlocks } from '../../formats/markdown.ts';

/** A line of a code block, or a code span. */
export interface Snippet {
  code: string;
  /** The headings above it, outermost first. */
  headings: string[];
  /** The words before a span, in its line or table row. */
  label: string;
  /** A tool's bare name in a sentence, as in "we lint with `eslint`". */
  isMention?: boolean;
  /** The snippets of one code block share this number, since a `cd` holds for the lines after it. */
  block: number;
}

const SHELL_FENCE =
  /^(|sh|bash|zsh|fish|shell|shell-?session|sh-session|shell-script|console|terminal|text|txt|powershell|pwsh|ps1?|cmd|bat)$/i;
const SPAN = /`{1,2}([^`\n]{1,300})`/g;
const withoutPrompt = (line: string): string => line.trim().replace(/^[$>%❯] +/, '');

function spansIn(text: string, row = ''): Pick<Snippet, 'code' | 'label' | 'isMention'>[] {
  return text.split('\n').flatMap((line) =>
    Array.from(line.matchAll(SPAN), (match) => {
      const code = withoutPrompt(match[1] ?? '');
      const before = line.slice(Math.max(0, match.index - 60), match.index);
      return {
        code,
        label: row + before,
        isMention: !/[ /]/.test(code) && /\w/.test(before) && !/(\brun|:\**) $/i.test(before),
      };
    }),
  );
}

export function markdownSnippets(text: string): Snippet[] {
  if (!/`|~~~|^( {4}|\t)/m.test(text)) return [];
  const tokens = parseBlocks(text);
  let headings: string[] = [];
  let row = '';
  return tokens.flatMap(({ type, content, info }, block) => {
    const opener = tokens[block - 1];
    if (type === 'tr_open') row = '';
    if (type === 'code_block' || (type === 'fence' && SHELL_FENCE.test(info.trim().split(/[\s{]/, 1)[0] ?? ''))) {
      return content
        .replaceAll('\\\n', ' ')
        .split('\n')
        .map((line) => ({ code: withoutPrompt(line), headings, label: '', block }));
    }
    if (type !== 'inline') return [];
    if (opener?.type === 'heading_open')
      headings = [...Array.from({ length: Number(opener.tag[1]) - 1 }, (_, level) => headings[level] ?? ''), content];
    const spans = spansIn(content, opener?.type === 'td_open' ? row : '');
    row ||= `${content.slice(0, 60)}: `;
    return spans.map((span, index) => ({ ...span, headings, block: block + index / spans.length }));
  });
}

/** reStructuredText, AsciiDoc and plain text: commands are indented, follow a prompt or stand in backticks. */
export function plainSnippets(text: string): Snippet[] {
  const lines = text.split('\n');
  let headings: string[] = [];
  let block = 0;
  let fenced = false;
  return lines.flatMap((line, index) => {
    if (line === '----' && !/^\w/.test(lines[index - 1] ?? '') !== fenced) fenced = !fenced;
    if (fenced || /^(\s{2}|\$ )/.test(line)) return [{ code: withoutPrompt(line), headings, label: '', block }];
    if (/^=+ /.test(line) || (line && /^[=~^-]{3,}$/.test(lines[index + 1] ?? ''))) headings = ['', line];
    block++;
    return spansIn(line).map((span) => ({ ...span, headings, block: block++ }));
  });
}
