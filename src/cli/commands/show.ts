import { AiwgError, note } from '../../errors.ts';
import { withFrontMatter } from '../../formats/front-matter.ts';
import { closest } from '../../suggest.ts';
import { uniqueBy } from '../../util.ts';
import { type CatalogArgs, openCatalogs } from '../catalogs.ts';
import type { Outcome } from '../outcome.ts';
import { printableLines } from '../terminal.ts';

export async function run(args: CatalogArgs & { name: string }): Promise<Outcome> {
  const { catalogs, shared, diagnostics } = await openCatalogs(args);
  const listed = catalogs.flatMap(({ entries }) => entries.map(({ item }) => item));
  const items = args.vendor ? listed : [...listed, ...shared];
  const wanted = args.name.replace(/^[/$@]/, '').toLowerCase();
  const matches = items.filter(({ name, id }) =>
    [name, id, id.replaceAll('/', '-')].some((known) => known.toLowerCase() === wanted),
  );
  const [item, ...others] = uniqueBy(matches, ({ kind }) => kind);
  if (!item) {
    const guess = closest(
      wanted,
      items.map(({ name }) => name),
    );
    const fix = `${guess ? `Did you mean ${guess}? ` : ''}aiwg list shows every name.`;
    throw new AiwgError({ rule: 'usage', message: `nothing is named "${args.name}"`, fix });
  }
  const { kind, name, description, origin, file, data, body } = item;
  return {
    json: { kind, name, description, origin, path: origin === 'builtin' ? undefined : file, data, body },
    text: () => printableLines(withFrontMatter(data, body).trimEnd()),
    diagnostics: [
      ...diagnostics.filter((diagnostic) => diagnostic.file === file),
      ...others.map((other) =>
        note({ rule: 'name-clash', message: `--kind ${other.kind} shows the ${other.kind} of the same name` }),
      ),
    ],
  };
}
