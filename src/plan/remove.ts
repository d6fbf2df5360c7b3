import { sharedItems } from '../catalog/catalog.ts';
import { attempt, type Diagnostic, warning } from '../errors.ts';
import { readLedger } from '../install/ledger.ts';
import { planInstalls } from '../install/plan-installs.ts';
import { blockIn } from '../merge/scan.ts';
import { inWords, uniqueBy } from '../util.ts';
import { ownerOf } from '../vendors/detect.ts';
import { NEUTRAL, VENDORS } from '../vendors/index.ts';
import { type BlockFile, openBlockFile, takeBlock } from './block-file.ts';
import { homesOf, preambleOf } from './homes.ts';
import { indexChange, workspaceIndexChange } from './index-file.ts';
import { Outlook } from './outlook.ts';
import { finishPlan } from './plan.ts';
import type { Plan, Request } from './types.ts';
import { nestedBlocks, openNested } from './workspaces.ts';

/** Takes out the selected vendors' blocks and installed files. What another active vendor needs stays. */
export function planRemove(request: Request): Plan {
  const { repo, config, sources, selection, force = false } = request;
  const sink: Diagnostic[] = [];
  const outlook = new Outlook(repo, config, []);
  const selected = selection.vendors;
  const isPlain = selection.origin !== 'flag';
  const staying = outlook.active.filter((vendor) => !selected.includes(vendor));
  const ledger = readLedger(repo);
  const items = staying.length > 0 ? sharedItems(repo, config, sources, []) : [];
  const installs = planInstalls(
    { repo, items, ledger, selected, staying, coversAll: isPlain, keepsOrphans: false, force },
    sink,
  );

  const members = selected.flatMap((vendor) =>
    [...homesOf(vendor, config), ...vendor.homes].map((home) => ({ vendor, home })),
  );
  const present = members.filter(({ vendor, home }) => {
    const real = outlook.realOf(home.path);
    const isOwn = (ownerOf(home.path) ?? vendor) === vendor || home.path === vendor.homes[0].path;
    return (
      repo.disk.stat(real).kind === 'file' &&
      (isOwn || outlook.audienceOf(real).some((member) => member.vendor === vendor))
    );
  });
  const allHomes = VENDORS.flatMap(({ homes }) => homes.map(({ path }) => repo.spelling(path)));
  const take = (open: () => BlockFile): Plan['changes'] =>
    attempt(sink, 'error', () => {
      const file = open();
      if (!file.block) return [];
      const others = outlook
        .audienceOf(file.path)
        .map(({ vendor }) => vendor)
        .filter((vendor) => staying.includes(vendor) && vendor !== NEUTRAL);
      if (others.length > 0) {
        const message = `keeps its block, which ${inWords(others.map(({ name }) => name))} still use${others.length > 1 ? '' : 's'}`;
        sink.push(
          warning({
            rule: 'shared-file',
            file: file.path,
            message,
            fix: `Add --vendor ${others.map(({ id }) => id)} to remove it.`,
          }),
        );
        return [];
      }
      const isLinkedTo = allHomes.some((path) => path !== file.path && outlook.realOf(path) === file.path);
      return [takeBlock(repo, file, sink, isLinkedTo), ...indexChange(request, file.path, undefined, sink)];
    }) ?? [];

  const roots = uniqueBy(present, ({ home }) => outlook.realOf(home.path)).flatMap(({ home }) =>
    take(() => openBlockFile(repo, 'context', outlook.realOf(home.path), preambleOf(home), force)),
  );
  const nestedOf = (vendors: typeof selected): string[] => nestedBlocks(repo, outlook.view, outlook.folders, vendors);
  const needed = new Set(nestedOf(staying.filter((vendor) => vendor !== NEUTRAL)));
  const nested = nestedOf(selected)
    .filter((path) => !needed.has(path))
    .flatMap((path) => take(() => openNested(repo, path, force)));
  const keepsBlock = (path: string): boolean =>
    !roots.some((change) => change.path === path) && Boolean(blockIn(outlook.view.text(path)));
  const shared = outlook.homePaths().some(keepsBlock)
    ? []
    : attempt(sink, 'error', () => workspaceIndexChange(request, undefined, sink));
  return finishPlan(
    [...installs.changes, ...uniqueBy([...roots, ...nested, ...(shared ?? [])], ({ path }) => path)],
    sink,
  );
}
