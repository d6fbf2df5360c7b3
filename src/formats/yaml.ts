import type { Schema, YAMLException } from 'js-yaml';
import { AiwgError } from '../base/diagnostics.ts';
import { LIMITS } from '../base/limits.ts';
import { isRecord, memoize, once } from '../base/util.ts';
import { syntaxError } from './syntax-error.ts';

const library = once((): typeof import('js-yaml') => require('js-yaml'));

const schemaFor = memoize((strings: boolean): Schema => {
  const yaml = library();
  return (strings ? yaml.FAILSAFE_SCHEMA : yaml.CORE_SCHEMA).withTags(yaml.mergeTag);
});

/** Reads a value with a local tag, such as GitLab's `!reference`, as empty text. */
const withAnyTag = memoize((schema: Schema): Schema => {
  const { defineScalarTag, defineSequenceTag, defineMappingTag } = library();
  const anyTag = { matchByTagPrefix: true, identify: () => false, create: () => null, finalize: () => '' };
  return schema.withTags(
    defineScalarTag('!', { ...anyTag, resolve: () => '' }),
    defineSequenceTag('!', { ...anyTag, addItem: () => undefined }),
    defineMappingTag('!', { ...anyTag, addPair: () => '', has: () => false, keys: () => [], get: () => undefined }),
  );
});

/** Most parsers accept a closing bracket or a continued string that is indented too little. The standard does not. */
function loadLeniently(text: string, schema: Schema, repairs = 0): unknown[] {
  try {
    return library().loadAll(text, { schema, json: true });
  } catch (error) {
    const { mark, reason } = error as YAMLException;
    const lines = text.split('\n');
    const line = lines[mark?.line ?? -1];
    if (reason !== 'deficient indentation' || !mark || !line?.trim() || repairs >= 30) throw error;
    try {
      return loadLeniently(lines.with(mark.line, ' '.repeat(40) + line).join('\n'), schema, repairs + 1);
    } catch {
      throw error;
    }
  }
}

/** Aliases share their value, so a tiny file can stand for more values than any reader can visit. */
function expandsTooFar(root: unknown): boolean {
  const pending = [root];
  for (let seen = 0; pending.length > 0; seen++) {
    if (seen + pending.length > LIMITS.yamlValues) return true;
    const value = pending.pop();
    if (typeof value === 'object' && value !== null) for (const child of Object.values(value)) pending.push(child);
  }
  return false;
}

/**
 * The first document, or undefined for an empty file. With `strings`, scalars stay as typed: `3.10`, not 3.1.
 * `lenient` is for other tools' files, and accepts what their parsers do.
 */
export function parseYaml(text: string, file: string, { strings = false, lenient = false } = {}): unknown {
  let value: unknown;
  try {
    const schema = schemaFor(strings);
    [value] = lenient ? loadLeniently(text, withAnyTag(schema)) : library().loadAll(text, { schema, json: true });
  } catch (error) {
    const { mark, reason, message } = error as YAMLException;
    throw syntaxError('YAML', file, (mark?.line ?? 0) + 1, reason ?? message);
  }
  if (text.includes('*') && expandsTooFar(value)) {
    throw new AiwgError({
      rule: 'limit',
      file,
      line: 1,
      message: `its YAML aliases expand to more than ${LIMITS.yamlValues} values`,
      fix: 'Write the values without nested aliases.',
    });
  }
  return value;
}

/** Words that no YAML reader takes for anything but text, and that so need no quotes. */
const isPlainText = (value: unknown): boolean =>
  typeof value === 'string' &&
  /^[a-z][\w ,./-]*[\w.]$/i.test(value) &&
  !/^(true|false|null|yes|no|on|off)$/i.test(value);

/** A key, and a text that is quoted without escapes, or that starts with a letter and holds no `:` or `#`. */
const PLAIN_LINE = /^([a-z][\w-]{0,98}): (?:"([ !#-[\]-~]*)"|'([ -&(-~]*)'|([a-z](?:[ -"$-9;-~]*[!"$-9;-~])?))$/i;
const isKeyword = (word: string): boolean => /^(true|false|null)$/i.test(word);

/** What `parseYaml` gives, for the few plain lines that most front matter is. Undefined for any other text. */
export function plainYaml(text: string): Record<string, string | boolean> | undefined {
  const data: Record<string, string | boolean> = {};
  for (const line of text.replace(/^\n/, '').split('\n')) {
    const [, key, double, single, bare = ''] = PLAIN_LINE.exec(line) ?? [];
    if (!key || isKeyword(key)) return undefined;
    if (bare === 'true' || bare === 'false') data[key] = bare === 'true';
    else if (isKeyword(bare)) return undefined;
    else data[key] = double ?? single ?? bare;
  }
  return data;
}

const dump = (data: unknown): string => library().dump(data, { lineWidth: -1, noRefs: true });

/** Undefined for a value that only the library can be trusted with. */
function plainValue(value: unknown): string | undefined {
  if (typeof value === 'boolean' || isPlainText(value)) return String(value);
  return typeof value === 'string' && /^\*[\w*/.]*$/.test(value) ? `'${value}'` : undefined;
}

/** Most front matter is a few plain lines, and the library's set-up for each would be a tenth of a run. */
export function stringifyYaml(data: unknown): string {
  const lines = Object.entries(isRecord(data) ? data : {}).map(([key, value]) => {
    const text = key.length < 100 && isPlainText(key) && plainValue(value);
    return text && `${key}: ${text}\n`;
  });
  return lines.length > 0 && lines.every(Boolean) ? lines.join('') : dump(data);
}
