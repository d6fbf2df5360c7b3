import { spawnSync } from 'node:child_process';

const RENAME_HISTORY = 2000;

/** Undefined where git is missing or fails. A repository's own config must not make git start a program. */
function git(root: string, args: string[], input?: string): string[] | undefined {
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: root,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
    env: { ...withoutHookVariables(), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' },
  });
  // check-ignore exits with 1 when nothing is ignored.
  return status === 0 || status === 1 ? stdout.split('\0').slice(0, -1) : undefined;
}

/** Git gives its hooks paths that are relative to the top folder, and wrong anywhere else. */
function withoutHookVariables(): NodeJS.ProcessEnv {
  const { GIT_DIR: _folder, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...rest } = process.env;
  return rest;
}

/** Tracked and untracked files, less the ignored and the deleted. */
export function listWithGit(root: string): string[] | undefined {
  const rows = git(root, ['ls-files', '-z', '-t', '--cached', '--others', '--deleted', '--exclude-standard']);
  if (!rows) return undefined;
  const [paths, deleted] = [[] as string[], new Set<string>()];
  for (const row of rows) {
    const path = row.slice(2, row.endsWith('/') ? -1 : undefined);
    if (row[0] === 'R') deleted.add(path);
    // A file in a merge conflict has a row for each side.
    else if (path !== paths.at(-1)) paths.push(path);
  }
  return (deleted.size > 0 ? paths.filter((path) => !deleted.has(path)) : paths).sort();
}

export function ignoredByGit(root: string, paths: readonly string[]): string[] | undefined {
  // `./` keeps a leading colon from being read as pathspec magic.
  const input = paths.map((path) => `./${path}\0`).join('');
  return git(root, ['check-ignore', '-z', '--stdin'], input)?.map((path) => path.slice(2));
}

/** Old path to new path, for staged renames and those of recent commits. */
export function renamesInGit(root: string): Map<string, string> {
  const flags = ['-z', '-M', '--diff-filter=R', '--name-status', '--relative', '--no-ext-diff', '--no-textconv'];
  const fields = [
    ...(git(root, ['diff-index', '--cached', ...flags, 'HEAD']) ?? []),
    ...(git(root, ['log', `-${RENAME_HISTORY}`, '--format=', '--no-show-signature', ...flags]) ?? []),
  ];
  const renames = new Map<string, string>();
  for (let index = 0; index + 2 < fields.length; index += 3) {
    const [from, to] = fields.slice(index + 1, index + 3) as [string, string];
    if (!renames.has(from)) renames.set(from, renames.get(to) ?? to);
  }
  return renames;
}
