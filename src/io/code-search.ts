import fs from 'node:fs';
import { LIMITS } from '../base/limits.ts';
import { isCode, wordFinder } from '../formats/code-words.ts';
import type { Search } from '../repo/git-history.ts';
import { objectId } from './git.ts';

/**
 * Makes a function that reads a regular file of the project, or gives undefined. For speed it reads into one buffer, so
 * each content lasts only until the next call.
 */
export function fileReader(root: string): (path: string) => Buffer | undefined {
  const { O_RDONLY, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = fs.constants;
  const buffer = Buffer.allocUnsafeSlow(LIMITS.fileBytes + 1);
  return (path) => {
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(`${root}/${path}`, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
      const length = fs.readSync(descriptor, buffer, 0, buffer.length, 0);
      return length < buffer.length ? buffer.subarray(0, length) : undefined;
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  };
}

/** Looks in the names of the files, and in those that hold code. Past its limits, it calls no word missing. */
export function searchCode(
  files: readonly string[],
  read: (path: string) => Buffer | undefined,
  words: readonly string[],
): Search {
  const code = files.filter(isCode);
  const [missing, searched] = [new Set(words), new Set<string>()];
  let wordsIn = wordFinder(words);
  const look = (content: Buffer): void => {
    const found = wordsIn(content);
    for (const word of found) missing.delete(word);
    // Those that are left are rarer and often longer, and so quicker to look for.
    if (found.size > 0) wordsIn = wordFinder([...missing]);
  };
  look(Buffer.from(files.join('\n')));
  let bytes = 0;
  for (const path of code) {
    if (missing.size === 0 || code.length > LIMITS.searchedFiles || bytes > LIMITS.searchedBytes)
      return { missing: [], searched };
    const content = read(path);
    if (!content || content.subarray(0, 512).includes(0)) continue;
    look(content);
    searched.add(objectId('blob', '', content));
    bytes += content.length;
  }
  return { missing: [...missing], searched };
}
