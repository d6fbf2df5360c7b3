import path from 'node:path';
import { openRepo, toProjectPath } from '../../io/open-repo.ts';
import { findRoot, realFolder } from '../../io/root.ts';
import { classify } from '../../scan/rules.ts';
import { compareText, groupBy, plural } from '../../util.ts';
import type { CommonArgs, Outcome } from '../outcome.ts';
import { paint, printable, table } from '../terminal.ts';

export async function run({
  cwd = '.',
  dir,
  allFiles,
}: CommonArgs & { dir?: string; allFiles?: boolean }): Promise<Outcome> {
  const folder = dir === undefined ? findRoot(cwd) : realFolder(path.resolve(cwd, dir));
  // `aiwg scan .claude` must still see that its files lie in `.claude/`.
  const prefix = toProjectPath(findRoot(folder), folder) || path.basename(folder).replace(/^[^.].*/s, '');
  const paths = openRepo(folder, { allFiles }).files.flatMap((file) => {
    const rule = classify(prefix ? `${prefix}/${file}` : file);
    return rule ? [{ path: file, product: rule.product, kind: rule.kind, tags: ['AI', rule.product, rule.kind] }] : [];
  });
  const totals = [...groupBy(paths, ({ product }) => product)]
    .map(([product, files]) => [product, files.length] as const)
    .sort(([a, countA], [b, countB]) => countB - countA || compareText(a, b));
  const heading = (...cells: string[]): string[] => cells.map((cell) => paint('bold', cell));
  const text = (): string[] => [
    ...table([heading('Path', 'Tag', 'Product', 'Kind'), ...paths.map((file) => [printable(file.path), ...file.tags])]),
    '',
    ...table([heading('Product', 'Files'), ...totals.map(([product, count]) => [product, String(count)])]),
    '',
    `${plural(paths.length, 'file')} of ${plural(totals.length, 'product')}`,
  ];
  return {
    json: { paths, products: Object.fromEntries(totals) },
    text: paths.length > 0 ? text : () => ['No AI artifacts found.'],
  };
}
