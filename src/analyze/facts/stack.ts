import { uniqueBy } from '../../base/util.ts';
import type { Dir } from '../dir.ts';
import type { Package } from '../packages.ts';
import type { Fact, Facts } from '../types.ts';
import { captures, isPresent } from '../values.ts';
import { languagesIn } from './languages.ts';

/** A language that no manifest vouches for needs this share of the source files, and more than a handful. */
const NOTABLE = { share: 0.2, files: 10 };

function languagesOf(root: Dir, packages: { dir: Dir; found: Package }[]): Fact[] {
  const shares = languagesIn(root);
  const filesIn = (language: string): number => shares.get(language)?.files ?? 0;
  const bySize = (languages: Iterable<string>): string[] => [...languages].sort((a, b) => filesIn(b) - filesIn(a));
  const vouched = packages.map(({ dir, found: { ecosystem, manifest } }) => {
    // A tsconfig settles it, so that a few scripts do not turn a young TypeScript project into a JavaScript one.
    const isTyped =
      ecosystem.id === 'node' &&
      dir.has('tsconfig.json') &&
      filesIn('JavaScript') <= (filesIn('TypeScript') && NOTABLE.files + 2 * filesIn('TypeScript'));
    const [largest = ''] = isTyped ? ['TypeScript'] : bySize(ecosystem.languages);
    const value = ecosystem.id === 'node' && !isTyped && filesIn(largest) === 0 ? 'JavaScript' : largest;
    return { value, source: dir.pathOf(manifest.file) };
  });
  const total = [...shares.values()].reduce((sum, { files }) => sum + files, 0);
  const notable = bySize(shares.keys())
    .filter(
      (language, index) =>
        (index === 0 && vouched.length === 0) ||
        (filesIn(language) >= Math.max(NOTABLE.files, NOTABLE.share * total) && language !== 'Shell'),
    )
    .map((value) => ({ value, source: shares.get(value)?.example ?? '' }));
  return [...vouched, ...notable];
}

type StackFacts = Pick<Facts, 'languages' | 'runtimes' | 'packageManagers' | 'frameworks' | 'testFrameworks'>;

/** What the project is made with, from the packages that count, the main one first. */
export function stackOf(root: Dir, packages: { dir: Dir; found: Package }[]): StackFacts {
  const stacks = packages.map(({ found }) => found.stack());
  const listed = (facts: (Fact | undefined)[]): Fact[] =>
    uniqueBy(facts.filter(isPresent), ({ value }) => value).slice(0, 4);
  return {
    languages: listed(languagesOf(root, packages)),
    runtimes: listed(
      uniqueBy(
        stacks.map(({ runtime }) => runtime),
        (runtime) => runtime?.value.split(' ')[0],
      ),
    ),
    packageManagers: listed(stacks.map(({ packageManager }) => packageManager)),
    frameworks: listed(stacks.flatMap(({ frameworks }) => frameworks)),
    testFrameworks: listed(stacks.flatMap(({ testFrameworks }) => testFrameworks)),
  };
}

export function environmentOf(root: Dir): Facts['environment'] {
  const source = root.first(
    '.env.example',
    '.env.sample',
    '.env.template',
    '.env.dist',
    '.env.local.example',
    'example.env',
    'env.example',
  );
  // A quoted value may span lines, and those lines can look like assignments.
  const assignment = /^[ \t]*(?:export[ \t]+)?([A-Za-z_]\w*)[ \t]*=[ \t]*(?:"[^"]{0,8000}"|'[^']{0,8000}')?/gm;
  const names = [...new Set(captures(root.text(source, 'warning'), assignment))];
  return source && names.length > 0 ? { names, source } : undefined;
}
