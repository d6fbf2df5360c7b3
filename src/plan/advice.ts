// Warnings about a plan that is sound, but will not have the effect that the user hopes for.
import { type Diagnostic, note, warning } from '../errors.ts';
import { byteLimit, cutIn } from '../loading/cut.ts';
import { hiddenTextWarning } from '../loading/hidden-text.ts';
import { load } from '../loading/load.ts';
import { cloneView } from '../loading/view.ts';
import { blockIn } from '../merge/scan.ts';
import { overlay } from '../repo/overlay.ts';
import { folderOf } from '../repo/paths.ts';
import type { Repo } from '../repo/repo.ts';
import { partition, unique, uniqueBy } from '../util.ts';
import { ownerOf } from '../vendors/detect.ts';
import { VENDORS } from '../vendors/index.ts';
import type { Vendor } from '../vendors/types.ts';
import { type Change, contentsAfter } from './change.ts';
import { loadsFile, withHome } from './homes.ts';
import type { Outlook } from './outlook.ts';
import type { Target } from './targets.ts';
import type { Request } from './types.ts';

export function ignoredOutputs(repo: Repo, changes: readonly Change[]): Diagnostic[] {
  const unlisted = changes.filter(({ path, after }) => after && !repo.lists(path));
  const ignored = repo.disk.ignored(unlisted.map(({ path }) => path));
  const [installed, others] = partition(
    unlisted.filter(({ path }) => ignored.has(path)),
    ({ kind }) => kind === 'installed',
  );
  const warn = ({ path }: Change, more = 0): Diagnostic =>
    warning({
      rule: 'ignored-output',
      file: path,
      message: `is git-ignored${more > 0 ? `, like ${more} more installed files` : ''}, so your teammates will not get it`,
      fix: 'Take it out of the ignore rules if you mean to commit it.',
    });
  return [
    ...others.map((change) => warn(change)),
    ...installed.slice(0, 1).map((change) => warn(change, installed.length - 1)),
  ];
}

export function loadingAdvice(
  { config, selection }: Request,
  outlook: Outlook,
  targets: readonly Target[],
): Diagnostic[] {
  const scene = { repo: outlook.repo, config, view: outlook.view };
  const unloaded = targets
    .flatMap(({ members }) => members)
    .filter(({ vendor, home }) => !loadsFile(withHome(scene, home), vendor, home.path));
  const hidden = unique([...selection.vendors, ...outlook.active]).flatMap((vendor) => outlook.hiddenFrom(vendor));
  return [
    ...hidden.map(hiddenTextWarning),
    ...unloaded.map(({ vendor, home: { path } }) => {
      const problem = { rule: 'not-loaded', file: path, message: `${vendor.name} does not load this file by itself` };
      if (vendor.setup) return note({ ...problem, fix: vendor.setup.replaceAll('{file}', path) });
      return warning({ ...problem, fix: `aiwg explain --vendor ${vendor.id} shows what it loads.` });
    }),
  ];
}

/** Nested files count, together with those above them, against a vendor's limit on the whole chain. */
export function chainWarnings(
  repo: Repo,
  vendors: readonly Vendor[],
  changes: readonly Change[],
  nested: readonly Change[],
): Diagnostic[] {
  if (nested.length === 0) return [];
  const view = cloneView(overlay(repo, contentsAfter(changes)));
  const limited = unique(vendors).filter(({ loading }) => loading.maxBytes);
  return limited.flatMap((vendor) =>
    nested.flatMap(({ path }) => {
      const folder = folderOf(path);
      const chain = load(view, vendor, folder).files.map((file) => file.path);
      const cut = chain.includes(path) && cutIn(view, chain, byteLimit(view, vendor, folder));
      if (!cut) return [];
      const message = `${chain.join(' + ')} come to ${cut.limit + cut.lostBytes} bytes, and ${vendor.name} reads only the first ${cut.limit}`;
      return warning({ rule: 'truncated', file: path, line: 1, message, fix: `Shorten ${chain[0]}.` });
    }),
  );
}

/** Blocks that no run keeps true any more, because no active vendor has its home there. */
export function leftBehindBlocks({ config }: Request, outlook: Outlook, targets: readonly Target[]): Diagnostic[] {
  const tended = new Set([...targets.map(({ file }) => file.path), ...outlook.homePaths()]);
  const homes = VENDORS.flatMap((vendor) =>
    vendor.homes.map(({ path }) => ({ path, vendor: ownerOf(path) ?? vendor })),
  );
  return uniqueBy(
    homes.filter(({ path }) => outlook.view.isFile(path)),
    ({ path }) => outlook.realOf(path),
  ).flatMap(({ path, vendor }) => {
    const block = tended.has(outlook.realOf(path)) ? undefined : blockIn(outlook.view.text(path));
    if (!block) return [];
    const why =
      config.vendors && !config.vendors.includes(vendor.id)
        ? `the config does not name ${vendor.id}`
        : `${vendor.name}'s block is in another file`;
    const fix = `Run aiwg regenerate --remove --vendor ${vendor.id}, then aiwg regenerate.`;
    return [
      warning({
        rule: 'left-behind',
        file: path,
        line: block.first + 1,
        message: `this block is no longer kept up to date: ${why}`,
        fix,
      }),
    ];
  });
}
