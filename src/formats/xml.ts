import type { XmlElement } from '@rgrove/parse-xml';
import { syntaxError } from './syntax-error.ts';

export function parseXml(text: string, file: string): XmlElement {
  const { parseXml: parse } = require('@rgrove/parse-xml') as typeof import('@rgrove/parse-xml');
  try {
    // POMs use entities such as &oslash; without declaring them.
    return parse(text, { ignoreUndefinedEntities: true }).root as XmlElement;
  } catch (error) {
    const { line = 1, message } = error as Error & { line?: number };
    throw syntaxError('XML', file, line, (message.split('\n')[0] ?? '').replace(/ \(line \d+.*/, ''));
  }
}
