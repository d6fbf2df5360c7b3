import type { Config } from '../config/schema.ts';
import { listOf, withFrontMatter } from '../formats/front-matter.ts';
import { type HiddenText, hiddenText, teamLines } from '../loading/hidden-text.ts';
import { load } from '../loading/load.ts';
import { settingValue } from '../loading/settings.ts';
import { assuming, diskView, type LoadView } from '../loading/view.ts';
import { blockIn } from '../merge/scan.ts';
import { folderOf, isUnder, relativePath } from '../repo/paths.ts';
import type { Repo } from '../repo/repo.ts';
import { ownerOf, showsFolder } from '../vendors/detect.ts';
import type { Home, Vendor } from '../vendors/types.ts';

export interface Scene {
  repo: Repo;
  config: Config;
  /** What a clone has, with the files that this run creates. */
  view: LoadView;
}

export const TITLE = '# Project context\n';

export function preambleOf({ frontMatter }: Home): string {
  return frontMatter ? withFrontMatter(frontMatter, `\n${TITLE}`) : TITLE;
}

/** The config's choice replaces all others. */
export function homesOf(vendor: Vendor, config: Config): Home[] {
  const path = config.files?.[vendor.id];
  if (!path) return vendor.homes;
  const rules = vendor.rule?.folders.some((folder) => isUnder(path, folder)) ? vendor.rule.rules : undefined;
  const known = vendor.homes.find((home) => home.path === path);
  return [
    {
      path,
      template: known?.template,
      frontMatter: known?.frontMatter ?? (rules?.onByDefault === false ? rules.always : undefined),
    },
  ];
}

/** The view with a home in it, even if git ignores the file, or it is spelled in another case, or is yet to be made. */
export function withHome({ repo, view }: Scene, home: Home, text?: string): LoadView {
  if (view.isFile(home.path)) return view;
  return assuming(
    view,
    new Map([[home.path, text ?? (diskView(repo).text(repo.spelling(home.path)) || preambleOf(home))]]),
  );
}

export const loadsFile = (view: LoadView, vendor: Vendor, path: string, from = ''): boolean =>
  load(view, vendor, from).files.some((file) => view.real(file.path) === view.real(path));

function exists({ repo, view }: Scene, { path, only }: Home): boolean {
  if (only) return view.isFile(path) && (only === 'existing' || teamLines(view.text(path)).length > 0);
  const spelled = repo.spelling(path);
  return (
    view.isFile(path) || repo.lists(spelled) || ['file', 'folder', 'special'].includes(repo.disk.stat(spelled).kind)
  );
}

/** The home that exists and loads: one of the vendor's own with a block, else the first. */
export function existingHome(vendor: Vendor, scene: Scene): Home | undefined {
  const homes = homesOf(vendor, scene.config);
  const present = homes.filter((home) => exists(scene, home));
  if (homes.length === 1) return present[0];
  const usable = present.filter((home) => loadsFile(withHome(scene, home), vendor, home.path));
  // A block in a file that another vendor owns says nothing about where this vendor's is.
  const holdsOwnBlock = (home: Home): unknown =>
    (ownerOf(home.path) ?? vendor) === vendor && blockIn(withHome(scene, home).text(home.path));
  return usable.find(holdsOwnBlock) ?? usable[0];
}

export interface Neighbourhood {
  /** The vendors from which a new file must hide nothing. */
  vendors: readonly Vendor[];
  /** The folders in which an assistant may be started. */
  folders: readonly string[];
}

/** The team text that would no longer load. */
export function newlyHidden(before: LoadView, after: LoadView, { vendors, folders }: Neighbourhood): HiddenText[] {
  return vendors.flatMap((vendor) => {
    const hidden = hiddenText(after, vendor, folders);
    const already = new Set(hidden.length > 0 ? hiddenText(before, vendor, folders).map(({ path }) => path) : []);
    return hidden.filter(({ path }) => !already.has(path));
  });
}

export interface NewHome {
  home: Home;
  preamble: string;
  imports: string[];
}

/** The file to create for a vendor that has none. `isNamed`: the user asked for this vendor. */
export function newHome(vendor: Vendor, scene: Scene, around: Neighbourhood, isNamed: boolean): NewHome {
  const homes = homesOf(vendor, scene.config);
  const inSettings = vendor.loading.groups.flatMap(({ namedIn }) => listOf(settingValue(scene.view, namedIn, '')));
  const isPreferred = ({ path, preferredWith }: Home): boolean =>
    inSettings.includes(path) || (preferredWith !== undefined && showsFolder(scene.repo, preferredWith));
  const creatable = [...homes.filter(isPreferred), ...homes.filter((home) => !home.only && !isPreferred(home))];
  const loading = creatable.filter((home) => loadsFile(withHome(scene, home), vendor, home.path));
  const plain = (loading.length > 0 ? loading : creatable).map(
    (home): NewHome => ({ home, preamble: preambleOf(home), imports: [] }),
  );
  const [first] = plain as [NewHome];
  const hiddenBy = ({ home, preamble }: NewHome, folders = around.folders): HiddenText[] =>
    newlyHidden(scene.view, withHome(scene, home, preamble), { vendors: [vendor, ...around.vendors], folders });
  if (hiddenBy(first).length === 0) return first;

  const imports = [...new Set(hiddenBy(first, ['']).map(({ path }) => path))];
  const preamble = imports.map((path) => `@${relativePath(folderOf(first.home.path), path)}\n`).join('');
  const importing = isNamed && vendor.loading.imports && imports.length > 0 ? [{ ...first, preamble, imports }] : [];
  return [...importing, ...plain.slice(1)].find((choice) => hiddenBy(choice).length === 0) ?? importing[0] ?? first;
}
