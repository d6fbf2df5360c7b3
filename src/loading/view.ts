import { attempt } from '../errors.ts';
import { isUnder } from '../repo/paths.ts';
import type { Repo } from '../repo/repo.ts';
import { memoize, unique } from '../util.ts';

/** The files that an assistant can see. */
export interface LoadView {
  isFile(path: string): boolean;
  /** Every file below a folder. */
  filesIn(folder: string): string[];
  /** Empty for a file that cannot be read. */
  text(path: string): string;
  real(path: string): string;
}

/** What is on this disk, git-ignored files included. */
export function diskView(repo: Repo): LoadView {
  const isFile = (path: string): boolean => repo.disk.stat(path).kind === 'file';
  return {
    isFile,
    filesIn: memoize((folder) => repo.walk(folder).filter(isFile)),
    text: (path) => attempt([], 'note', () => repo.text(path)) ?? '',
    real: (path) => repo.disk.stat(path).real,
  };
}

/** What every clone has. */
export function cloneView(repo: Repo): LoadView {
  const disk = diskView(repo);
  const isFile = (path: string): boolean => repo.has(path);
  return {
    ...disk,
    isFile,
    filesIn: memoize((folder) => (repo.isFolder(folder) ? disk.filesIn(folder).filter(isFile) : [])),
  };
}

/** The view with these texts in place, by path. */
export function assuming(view: LoadView, texts: ReadonlyMap<string, string>): LoadView {
  return {
    ...view,
    isFile: (path) => texts.has(path) || view.isFile(path),
    filesIn: (folder) =>
      unique([...view.filesIn(folder), ...[...texts.keys()].filter((path) => isUnder(path, folder))]).sort(),
    text: (path) => texts.get(path) ?? view.text(path),
  };
}
