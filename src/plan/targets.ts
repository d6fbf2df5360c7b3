import { attempt, type Diagnostic, note, warning } from '../errors.ts';
import { startFolders } from '../loading/context-files.ts';
import { assuming, cloneView } from '../loading/view.ts';
import { folderOf, joinPath } from '../repo/paths.ts';
import type { Repo } from '../repo/repo.ts';
import { groupBy, once } from '../util.ts';
import { detectInRepo } from '../vendors/detect.ts';
import { vendorsNamed } from '../vendors/select.ts';
import type { Home, Vendor } from '../vendors/types.ts';
import { type BlockFile, openBlockFile } from './block-file.ts';
import { existingHome, homesOf, type NewHome, newHome, preambleOf, type Scene } from './homes.ts';
import type { Request } from './types.ts';

/** One real file that this run looks after. */
export interface Target {
  file: BlockFile;
  /** The selected vendors that it serves, each under the name that it knows the file by. */
  members: [Member, ...Member[]];
}

export interface Member {
  vendor: Vendor;
  home: Home;
}

/** The config's vendors, or else those that the repository shows. */
export function activeVendors(repo: Repo, config: Request['config']): Vendor[] {
  return config.vendors ? vendorsNamed(config.vendors) : detectInRepo(repo, config).map(({ vendor }) => vendor);
}

/** Git without link support checks a link out as a file that holds its target. */
function flattenedLink(repo: Repo, path: string): string | undefined {
  const { kind, size } = repo.disk.stat(path);
  const text = kind === 'file' && size < 256 ? (repo.text(path) ?? '').trim() : '';
  return /^[\w./-]+\.\w+$/.test(text) && repo.disk.stat(joinPath(folderOf(path), text)).kind === 'file'
    ? text
    : undefined;
}

/** Why a file must be left alone, if it must. */
export function reasonToSkip(repo: Repo, path: string, isNamed: boolean): Diagnostic | undefined {
  const { kind } = repo.disk.stat(path);
  if (kind === 'outside' || kind === 'dangling') {
    const message = `is skipped: it ${kind === 'outside' ? 'leads out of the project' : 'leads to nothing'} through a link`;
    const fix = 'Replace the link, or name another file under "files" in the config.';
    return { rule: 'skipped-link', severity: isNamed ? 'error' : 'warning', file: path, line: 1, message, fix };
  }
  const target = flattenedLink(repo, path);
  if (!target) return undefined;
  const message = `holds only "${target}", like a link checked out without link support, and is left alone`;
  return warning({
    rule: 'skipped-link',
    file: path,
    line: 1,
    message,
    fix: 'Set core.symlinks to true in git, and check the file out again.',
  });
}

function creationNotes(vendor: Vendor, { home, imports }: NewHome): Diagnostic[] {
  const say = (message: string): Diagnostic[] => [note({ rule: 'new-file', file: home.path, message })];
  if (imports.length > 0)
    return say(
      `imports ${imports.join(' and ')}, which it would otherwise hide. ${vendor.loading.imports?.caveat ?? ''}`.trim(),
    );
  return home.supersededBy ? say(`is a legacy form; the current one for ${vendor.name} is ${home.supersededBy}`) : [];
}

function chooseHomes(
  { config, selection }: Request,
  repo: Repo,
  isNamed: boolean,
  sink: Diagnostic[],
): (Member & { preamble: string })[] {
  const clone = cloneView(repo);
  const preambles = new Map<string, string>();
  const scene = (): Scene => ({ repo, config, view: assuming(clone, preambles) });
  const around = once(() => ({ vendors: activeVendors(repo, config), folders: startFolders(repo) }));
  const firstChoices = selection.vendors.map((vendor) => {
    const existing = existingHome(vendor, scene());
    if (existing) return { vendor, home: existing };
    const created = newHome(vendor, scene(), around(), isNamed);
    if (repo.disk.stat(created.home.path).kind === 'missing') {
      preambles.set(created.home.path, created.preamble);
      sink.push(...creationNotes(vendor, created));
    }
    return { vendor, home: created.home };
  });
  // A file created for a later vendor may be what an earlier one loads from now on.
  return firstChoices.map(({ vendor, home: first }) => {
    const home =
      (preambles.size > 0 &&
        homesOf(vendor, config).length > 1 &&
        !preambles.has(first.path) &&
        existingHome(vendor, scene())) ||
      first;
    return { vendor, home, preamble: preambles.get(home.path) ?? preambleOf(home) };
  });
}

/** `repo` already holds this run's installs, since a new `.cursor/` changes where Cursor's block goes. */
export function chooseTargets(request: Request, repo: Repo, sink: Diagnostic[]): Target[] {
  const isNamed = request.selection.origin === 'flag' || request.selection.origin === 'config';
  const members = chooseHomes(request, repo, isNamed, sink).filter(({ home }) => {
    const reasons: Diagnostic[] = [];
    const reason = attempt(reasons, 'error', () => reasonToSkip(repo, repo.spelling(home.path), isNamed));
    sink.push(...reasons, ...(reason ? [reason] : []));
    return !reason && reasons.length === 0;
  });
  const byRealPath = groupBy(members, ({ home }) => repo.disk.stat(repo.spelling(home.path)).real);
  return [...byRealPath].flatMap(([real, group]) => {
    for (const { home } of group.filter((member) => repo.spelling(member.home.path) !== member.home.path)) {
      const message = `is updated, but on a case-sensitive disk assistants look only for ${home.path}`;
      sink.push(
        warning({
          rule: 'letter-case',
          file: repo.spelling(home.path),
          line: 1,
          message,
          fix: `Rename it to ${home.path}.`,
        }),
      );
    }
    const file = attempt(sink, 'error', () => openBlockFile(repo, 'context', real, group[0].preamble, request.force));
    return file ? [{ file, members: group }] : [];
  });
}
