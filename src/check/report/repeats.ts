import type { Finding } from '../../base/diagnostics.ts';
import { groupBy } from '../../base/util.ts';

/** Findings that differ only in their place, as the first of them and a line that names the other places. */
export function withoutRepeats(findings: readonly Finding[]): (Finding & { also?: string })[] {
  const groups = groupBy(findings, ({ rule, severity, message, fix, diff }) =>
    [rule, severity, message, fix, diff].join('\0'),
  );
  return [...groups.values()].map(([first, ...repeats]) => {
    const places = [...groupBy(repeats, ({ file }) => file)].map(
      ([file, own]) => `${file}:${own.map(({ line }) => line).join(', ')}`,
    );
    return { ...first, also: places.length > 0 ? `Also at ${places.join('; ')}` : undefined };
  });
}
