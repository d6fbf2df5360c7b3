import { INDEX_FOLDER } from '../config/file-names.ts';
import type { Diagnostic } from '../errors.ts';
import { code } from '../render/escape.ts';
import type { Repo } from '../repo/repo.ts';
import { openBlockFile, putBlock, takeBlock } from './block-file.ts';
import type { BlockChange } from './types.ts';

/** Not named like the file itself, which assistants would take for a nested context file. */
export function indexPathFor(file: string): string {
  const words = file
    .toLowerCase()
    .replace(/\.md$/, '')
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
  return `${INDEX_FOLDER}/${[...words, 'index'].join('-')}.md`;
}

/** Writes the index of a context file, or, without a body, takes out the one that it had. */
export function indexChange(
  repo: Repo,
  file: string,
  body: string | undefined,
  force: boolean,
  sink: Diagnostic[],
): BlockChange[] {
  const path = indexPathFor(file);
  if (body === undefined && repo.disk.stat(path).kind !== 'file') return [];
  const index = openBlockFile(repo, 'index', path, `# More for ${code(file)}\n`, force);
  if (body !== undefined) return [putBlock(repo, index, body, sink)];
  return index.block ? [takeBlock(repo, index, sink)] : [];
}
