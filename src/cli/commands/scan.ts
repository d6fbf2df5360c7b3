import { type ScanOptions, scan } from '../../api/scan.ts';
import { plural } from '../../base/util.ts';
import type { Outcome } from '../outcome.ts';
import { paint, printable, table } from '../terminal.ts';

export function run(args: ScanOptions): Outcome {
  const result = scan(args);
  const { paths, products, diagnostics } = result;
  const totals = Object.entries(products);
  const heading = (...cells: string[]): string[] => cells.map((cell) => paint('bold', cell));
  const text = (): string[] => [
    ...table([heading('Path', 'Tag', 'Product', 'Kind'), ...paths.map((file) => [printable(file.path), ...file.tags])]),
    '',
    ...table([heading('Product', 'Files'), ...totals.map(([product, count]) => [product, String(count)])]),
    '',
    `${plural(paths.length, 'file')} of ${plural(totals.length, 'product')}`,
  ];
  return {
    json: result,
    diagnostics,
    text: paths.length > 0 ? text : () => ['No AI artifacts found.'],
  };
}
