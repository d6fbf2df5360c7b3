import { attempt, type Diagnostic, warning } from '../base/diagnostics.ts';
import { LIMITS } from '../base/limits.ts';
import { isRecord, perText } from '../base/util.ts';
import { parseYaml, plainYaml, stringifyYaml } from './yaml.ts';

export interface Document {
  data: Record<string, unknown>;
  body: string;
  warnings: Diagnostic[];
}

const KEY_LINE = /^["']?([\w$][\w.$-]*)["']?[ \t]*:(.*)$/s;
/** Always prose, whatever YAML would make of `[file]`, `1.10` or `issue #12`. */
const TEXT_KEYS = ['name', 'description', 'argument-hint'];

/** Each top-level key with its lines, as typed. */
function entriesOf(header: string): { key: string; raw: string }[] {
  const entries: { key: string; raw: string }[] = [];
  for (const line of header.split('\n')) {
    const [, key, raw = ''] = KEY_LINE.exec(line) ?? [];
    const current = entries.at(-1);
    if (key && !raw.startsWith('//')) entries.push({ key, raw });
    else if (current && !line.startsWith('#'))
      current.raw += `\n${line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length))}`;
  }
  return entries;
}

function asTyped(raw: string): string | string[] {
  const unquoted = (text: string): string => /^(["'])(.*)\1$/s.exec(text)?.[2] ?? text;
  const lines = raw.split('\n').map((line) => line.trim());
  const filled = lines.filter(Boolean);
  const isList = lines[0] === '' && filled.length > 0 && filled.every((line) => line.startsWith('- '));
  return isList ? filled.map((line) => unquoted(line.slice(2).trim())) : unquoted(filled.join(' '));
}

/** Reads the header as YAML where it is YAML, and key by key where it is not. */
function readHeader(header: string, warnings: Diagnostic[]): Record<string, unknown> {
  const plain = plainYaml(header);
  if (plain && TEXT_KEYS.every((key) => typeof plain[key] !== 'boolean')) return plain;
  const problems: Diagnostic[] = [];
  const tryYaml = (text: string): Record<string, unknown> | undefined => {
    const value = attempt(problems, 'warning', () => parseYaml(text, ''));
    return isRecord(value) ? value : undefined;
  };
  const entries = entriesOf(header);
  const data =
    tryYaml(header) ??
    Object.fromEntries(entries.map(({ key, raw }) => [key, (tryYaml(`v: ${raw}`) ?? { v: asTyped(raw) }).v]));
  for (const { key, raw } of entries.filter((entry) => TEXT_KEYS.includes(entry.key))) {
    const value = data[key];
    const losesText =
      typeof value === 'string'
        ? /^[^"'|>]/.test(raw.trim()) && /\s#\S|^[&!]/.test(raw.trim())
        : value !== null || /^#\S/.test(raw.trim());
    if (losesText) data[key] = [asTyped(raw)].flat().join(' ');
  }
  warnings.push(...problems.filter(({ rule }) => rule === 'limit').slice(0, 1));
  return data;
}

/** Where a header that nobody closed ends: after its run of keys. */
function unclosedHeaderLength(lines: readonly string[]): number {
  const end = lines.findIndex((line, index) => !KEY_LINE.test(line) && (index === 0 || !/^(\s+\S|- )/.test(line)));
  return end < 0 ? lines.length : end;
}

const isTooLong = (header: string): boolean =>
  header.length > LIMITS.frontMatterBytes || header.split('\n').length > LIMITS.frontMatterLines;

/** A bare `---` on the first line, and the next line that starts so is bare too. gray-matter would run a `---js` header. */
function isWellFormed(text: string): boolean {
  const end = text.startsWith('---\n') ? text.indexOf('\n---', 3) : -1;
  return end >= 0 && (text[end + 4] ?? '\n') === '\n' && !isTooLong(text.slice(4, end));
}

/** Splits Markdown with LF line ends into its front matter, read the way a person would, and its body. Never refuses. */
export function parseFrontMatter(text: string, file: string): Document {
  const { data, body, warnings } = parseUnnamed(text);
  return { data: { ...data }, body, warnings: warnings.map((problem) => ({ ...problem, file })) };
}

/** Several readers ask for each file, and vendors often have copies of one. */
const parseUnnamed = perText((text): Document => {
  if (!isWellFormed(text)) return parseUntidy(text);
  const warnings: Diagnostic[] = [];
  const matter = require('gray-matter') as typeof import('gray-matter');
  const { data, content } = matter(text, { engines: { yaml: (header) => readHeader(header, warnings) } });
  return { data, body: content, warnings };
});

/** The text with its front matter left empty, so that line numbers stay true. */
export function blankFrontMatter(text: string): string {
  const { body } = parseUnnamed(text);
  if (body === text) return text;
  return '\n'.repeat(Math.max(0, text.split('\n').length - body.split('\n').length)) + body;
}

/** Text with no header, or with one that comes late, names a language, is too long or is never closed. */
function parseUntidy(text: string): Document {
  const opener = /^\n{0,9}---([a-z]*)[ \t]*\n/i.exec(text);
  if (!opener) return { data: {}, body: text, warnings: [] };
  const warnings: Diagnostic[] = [];
  const warn = (message: string, fix: string): number =>
    warnings.push(warning({ rule: 'front-matter', line: 1, message, fix }));

  const lines = text.slice(opener[0].length).split('\n');
  const closer = lines.findIndex((line) => /^---[ \t]*$/.test(line));
  const length = closer >= 0 ? closer : unclosedHeaderLength(lines);
  if (closer < 0) warn('the front matter is never closed', 'Add a line with --- after its last key.');
  const header = lines.slice(0, length).join('\n');
  const body = lines.slice(closer >= 0 ? length + 1 : length).join('\n');

  if (!/^(ya?ml)?$/i.test(opener[1] ?? '')) {
    warn(`front matter in ${opener[1]} is not read, and never run`, 'Write it in YAML, after a bare ---.');
    return { data: {}, body, warnings };
  }
  if (isTooLong(header)) {
    warn(
      `front matter over ${LIMITS.frontMatterLines} lines or ${LIMITS.frontMatterBytes / 1024} KiB is not read`,
      'Move the long text into the body.',
    );
    return { data: {}, body, warnings };
  }
  return { data: readHeader(header, warnings), body, warnings };
}

export function withFrontMatter(data: Record<string, unknown>, body: string): string {
  if (Object.keys(data).length > 0) return `---\n${stringifyYaml(data)}---\n${body}`;
  // An empty header keeps a body that opens with a rule from being read as one.
  return /^\n*---/.test(body) ? `---\n---\n${body}` : body;
}

/** A list written as a list, or as one string with commas. Commas within braces or parentheses do not split. */
export function listOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(listOf);
  if (typeof value !== 'string' && typeof value !== 'number') return [];
  const parts = [''];
  let depth = 0;
  for (const character of String(value).replace(/^\[([^[\]]*)\]$/, '$1')) {
    depth += Number('{('.includes(character)) - Number('})'.includes(character));
    if (character === ',' && depth <= 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim().replace(/^(["'])(.*)\1$/, '$2')).filter(Boolean);
}
