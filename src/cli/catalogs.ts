import { catalogFor, sharedItems } from '../catalog/catalog.ts';
import type { Item } from '../catalog/item.ts';
import type { Diagnostic } from '../errors.ts';
import { readLedger } from '../install/ledger.ts';
import { thisMachine } from '../io/machine.ts';
import { openProject } from '../io/project.ts';
import { openSources } from '../io/sources.ts';
import type { VendorCatalog } from '../render/vendor-parts.ts';
import { uniqueBy } from '../util.ts';
import { selectVendors } from '../vendors/select.ts';
import type { ItemKind } from '../vendors/stores.ts';
import type { CommonArgs } from './outcome.ts';

export interface CatalogArgs extends CommonArgs {
  vendor?: string[];
  kind?: ItemKind;
}

/** What `list` and `show` choose from. */
export async function openCatalogs({
  cwd,
  vendor: names,
  kind,
}: CatalogArgs): Promise<{ catalogs: VendorCatalog[]; shared: Item[]; diagnostics: Diagnostic[] }> {
  const project = await openProject(cwd);
  const { repo, config } = project;
  const sink: Diagnostic[] = [];
  const isWanted = (item: Item): boolean => !kind || item.kind === kind;
  const shared = sharedItems(repo, config, openSources(project), sink).filter(isWanted);
  const ledger = readLedger(repo);
  const catalogs = selectVendors(repo, config, thisMachine, names).vendors.map((vendor) => ({
    vendor,
    entries: catalogFor(vendor, repo, shared, ledger, sink).filter(({ item }) => isWanted(item)),
  }));
  return { catalogs, shared, diagnostics: uniqueBy(sink, ({ file, message }) => `${file}:${message}`) };
}
