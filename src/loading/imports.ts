import { codeLines } from '../formats/markdown.ts';
import { folderOf, joinPath, leavesRoot } from '../repo/paths.ts';
import type { ImportRules } from './types.ts';
import type { LoadView } from './view.ts';

export interface Mention {
  /** What follows the `@`. */
  word: string;
  /** One-based. */
  line: number;
  /** The file that it imports, if any. */
  path?: string;
}

const blank = (text: string): string => text.replace(/[^\n]/g, '_');

/** Every `@word` of a file that the vendor tries to import. */
export function mentionsIn(view: LoadView, file: string, rules: ImportRules): Mention[] {
  const text = view.text(file);
  if (!/(^|\s)@\S/.test(text)) return [];
  const code = codeLines(text);
  const visible = rules.insideComments ? text : text.replace(/<!--[\s\S]*?(-->|$)/g, blank);
  return visible.split('\n').flatMap((content, index) => {
    if (code.has(index) || !content.includes('@')) return [];
    const words = [...content.replace(/(`+)[^`]+\1/g, blank).matchAll(/(?<!\S)@(\S+)/g)].map(([, word = '']) => word);
    return words.map((word) => {
      const name = rules.dropsFullStop ? word.replace(/\.$/, '') : word;
      const path = joinPath(folderOf(file), name);
      const isImport =
        (rules.bareNames || /\.\w+$/.test(name)) && !leavesRoot(name.replace(/^(\.\.\/)+/, '')) && view.isFile(path);
      return { word, line: index + 1, path: isImport ? path : undefined };
    });
  });
}
