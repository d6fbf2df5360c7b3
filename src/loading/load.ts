import { attempt } from '../errors.ts';
import { parseDataFile, valueAt } from '../formats/data-file.ts';
import { listOf, parseFrontMatter } from '../formats/front-matter.ts';
import { globMatcher } from '../formats/glob.ts';
import { foldersDownTo, fromTyped, joinPath } from '../repo/paths.ts';
import { scopeOf } from '../vendors/rule-scope.ts';
import type { Vendor } from '../vendors/types.ts';
import { mentionsIn } from './imports.ts';
import type { LoadGroup } from './types.ts';
import type { LoadView } from './view.ts';

export interface LoadedFile {
  path: string;
  /** The file whose `@path` brought this one in. */
  importedBy?: string;
}

export interface Load {
  /** What the assistant is given at start, in order. */
  files: LoadedFile[];
  /** Files that it would load but for another. */
  hidden: { path: string; by: string }[];
}

function matching(view: LoadView, folder: string, pattern: string): string[] {
  if (!pattern.includes('*')) return [joinPath(folder, pattern)].filter(view.isFile);
  const prefixLength = folder === '' ? 0 : folder.length + 1;
  const files = view.filesIn(
    joinPath(folder, pattern.slice(0, Math.max(0, pattern.lastIndexOf('/', pattern.indexOf('*'))))),
  );
  return files.filter((path) => globMatcher(pattern)(path.slice(prefixLength)));
}

function tiersOf(view: LoadView, { tiers, namedIn }: LoadGroup): string[][] {
  if (!namedIn || !view.isFile(namedIn.file)) return tiers;
  const settings = attempt([], 'note', () => parseDataFile(view.text(namedIn.file), namedIn.file));
  const names = listOf(valueAt(settings, namedIn.key)).map(fromTyped);
  return names.length > 0 ? [names] : tiers;
}

function resolveGroup(view: LoadView, group: LoadGroup, from: string): { paths: string[]; hidden: Load['hidden'] } {
  const folders = group.nested ? foldersDownTo(from) : [''];
  const scopes = group.hidesAlongChain ? [folders] : folders.map((folder) => [folder]);
  const results = scopes.map((scope) => {
    const found = tiersOf(view, group).map((tier) =>
      scope.flatMap((folder) => tier.flatMap((pattern) => matching(view, folder, pattern))),
    );
    const [paths = [], ...later] = found.filter((tier) => tier.length > 0);
    return { paths, hidden: later.flat().map((path) => ({ path, by: paths[0] ?? '' })) };
  });
  return { paths: results.flatMap(({ paths }) => paths), hidden: results.flatMap(({ hidden }) => hidden) };
}

/** The files that one file imports, directly or not, by a vendor's rules. Each is listed once, so a cycle ends. */
export function importsOf(view: LoadView, vendor: Vendor, file: string): LoadedFile[] {
  const rules = vendor.loading.imports;
  const seen = new Set([view.real(file)]);
  const follow = (from: string, hop: number): LoadedFile[] =>
    (rules && hop <= rules.hops ? mentionsIn(view, from, rules) : []).flatMap(({ path }) => {
      if (!path || seen.has(view.real(path))) return [];
      seen.add(view.real(path));
      return [{ path, importedBy: from }, ...follow(path, hop + 1)];
    });
  return follow(file, 1);
}

/** What a vendor loads when it is started in the folder `from`. */
export function load(view: LoadView, vendor: Vendor, from = ''): Load {
  const dialect = vendor.rule?.rules;
  const isOn = (path: string): boolean =>
    !dialect || scopeOf(dialect, parseFrontMatter(view.text(path), path).data).always;
  const groups = vendor.loading.groups.map((group) => {
    const { paths, hidden } = resolveGroup(view, group, from);
    const files = (group.rules ? paths.filter(isOn) : paths).flatMap((path) => [
      { path },
      ...(group.noImports ? [] : importsOf(view, vendor, path)),
    ]);
    return { files, hidden };
  });
  const files = groups.flatMap((group) => group.files);
  const loaded = new Set(files.map(({ path }) => view.real(path)));
  return { files, hidden: groups.flatMap((group) => group.hidden).filter(({ path }) => !loaded.has(view.real(path))) };
}
