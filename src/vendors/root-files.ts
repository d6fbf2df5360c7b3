import { memoize, once, unique } from '../base/util.ts';
import { AGENTS_MD } from './common.ts';
import { VENDORS } from './index.ts';
import { loadedNames } from './loading.ts';
import type { Vendor } from './types.ts';

/** The vendor that a root context file is written for. */
export const writtenFor = memoize(
  (path: string): Vendor | undefined =>
    VENDORS.find(({ indicators }) => indicators.includes(path) || indicators.includes(`${path}/`)) ??
    VENDORS.find(({ locations }) => locations.some((location) => location.path === path)),
);

/**
 * The names under which a team keeps text for the whole project, AGENTS.md first. Not among them are personal files,
 * a team's rule files, and names such as CONVENTIONS.md that no assistant loads by itself.
 */
export const rootFileNames = once((): string[] => {
  const locations = VENDORS.filter((vendor) => loadedNames(vendor).length > 0).flatMap(({ locations }) => locations);
  const owned = VENDORS.flatMap(loadedNames).filter((path) => writtenFor(path) && !path.endsWith('.local.md'));
  return unique([AGENTS_MD, ...locations.map(({ path }) => path), ...owned]);
});

/** The files in which `consolidate` leaves what is for one assistant. */
export const ownTextFiles = (): string[] => VENDORS.flatMap(({ sharing }) => sharing?.ownText?.path ?? []);

export const readsAgentsMd = (vendor: Vendor): boolean => loadedNames(vendor).includes(AGENTS_MD);
