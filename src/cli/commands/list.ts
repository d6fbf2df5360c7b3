import type { Entry } from '../../catalog/catalog.ts';
import { shorten } from '../../render/escape.ts';
import { ITEM_KINDS } from '../../vendors/stores.ts';
import { type CatalogArgs, openCatalogs } from '../catalogs.ts';
import type { Outcome } from '../outcome.ts';
import { paint, printable, table } from '../terminal.ts';

function describe({ item, invocation, nativePath }: Entry): Record<string, unknown> {
  const { kind, name, description, origin, file, data, scope } = item;
  const installedAs = origin === 'native' ? undefined : nativePath;
  return {
    kind,
    name,
    description,
    origin,
    path: origin === 'builtin' ? undefined : file,
    invocation,
    installedAs,
    argumentHint: data['argument-hint'],
    globs: scope?.globs,
  };
}

function rows(entries: readonly Entry[]): string[][] {
  return ITEM_KINDS.flatMap((kind) => entries.filter(({ item }) => item.kind === kind)).map(({ item, invocation }) => [
    '',
    item.kind,
    printable(invocation ?? item.name),
    paint('dim', item.origin),
    printable(shorten(item.description, 100)),
  ]);
}

export async function run(args: CatalogArgs): Promise<Outcome> {
  const { catalogs, diagnostics } = await openCatalogs(args);
  return {
    json: { vendors: catalogs.map(({ vendor, entries }) => ({ id: vendor.id, items: entries.map(describe) })) },
    text: () =>
      catalogs.flatMap(({ vendor, entries }, index) => [
        ...(index > 0 ? [''] : []),
        paint('bold', vendor.name),
        ...(entries.length > 0 ? table(rows(entries)) : ['  nothing']),
      ]),
    diagnostics,
  };
}
