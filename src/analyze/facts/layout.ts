import { isForeign } from '../../repo/paths.ts';
import { compareText } from '../../util.ts';
import type { Dir } from '../dir.ts';
import { ECOSYSTEMS } from '../ecosystems/index.ts';
import type { Folder } from '../types.ts';
import { isAssistantFile } from './assistant-files.ts';
import { describedAs, readmeSentence } from './purpose.ts';

const MOST_FOLDERS = 10;
/** By name, so that adding files never changes which folders are listed. */
const IMPORTANCE = [
  /^(src|source|sources|lib|libs|app|apps|cmd|internal|pkg|packages|crates|core|include|services|server|client|backend|frontend|web)$/i,
  /^(tests?|specs?|__tests__|e2e)$/i,
  undefined,
  /^(docs?|scripts?|tools|bin|examples?|samples?|config|bench(es|marks?)?|website|site|fuzz)$/i,
];
const UNREMARKABLE =
  /^(\.|(assets|images?|img|logos?|media|icons|screenshots|licenses?|gradle|patches|dist|out|target|coverage|tmp|log|changelogs?|relnotes)$)/i;
const TEST_FILE = /(^|\/)test_[^/]+$|[._-](test|spec)s?\.\w+$|Tests?\.\w+$|\.bats$/;

/** A package's own doc comment: Go's `// Package x ...`, or the docstring that opens `__init__.py`. */
function docComment(dir: Dir): string | undefined {
  const go = /^\/\/ (Package \w.*(?:\n\/\/ .*){0,5})/m.exec(dir.text('doc.go', 'warning'))?.[1]?.replaceAll('\n//', '');
  return go ?? /^"""\s{0,9}(\w[^"\n]{9,200})(?:"""|\n\n|\n""")/.exec(dir.text('__init__.py', 'warning'))?.[1];
}

function describe(dir: Dir): string | undefined {
  const stated = ECOSYSTEMS.map((ecosystem) => describedAs(ecosystem.manifest(dir)?.description)).find(Boolean);
  const given = stated ?? describedAs(docComment(dir)) ?? readmeSentence(dir)?.value;
  if (given && given.length <= 140) return given;
  return /test|spec|e2e/i.test(dir.path) && dir.files().some((path) => TEST_FILE.test(path)) ? 'Tests' : undefined;
}

export function layoutOf(root: Dir, purpose: string | undefined): Folder[] {
  const rankOf = (name: string): number => {
    const rank = IMPORTANCE.findIndex((pattern) => pattern?.test(name));
    return rank < 0 ? IMPORTANCE.indexOf(undefined) : rank;
  };
  return root
    .children()
    .folders.filter((name) => !UNREMARKABLE.test(name) && !isForeign(`${name}/`))
    .sort((a, b) => rankOf(a) - rankOf(b) || compareText(a, b))
    .flatMap((name) => root.to(name) ?? [])
    .filter((dir) => dir.files().some((path) => !isAssistantFile(path)))
    .slice(0, MOST_FOLDERS)
    .map((dir) => {
      const description = describe(dir);
      return { path: dir.path, description: description === purpose ? undefined : description };
    });
}
