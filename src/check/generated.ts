import type { Analysis } from '../analyze/types.ts';
import { LEDGER_FILE } from '../config/file-names.ts';
import type { Diagnostic } from '../errors.ts';
import { attempt } from '../errors.ts';
import { plainText } from '../formats/text.ts';
import { readLedger } from '../install/ledger.ts';
import { readersOf } from '../install/plan-installs.ts';
import { blockIn } from '../merge/scan.ts';
import { statusOf, writes } from '../plan/change.ts';
import { Outlook } from '../plan/outlook.ts';
import { planRegenerate } from '../plan/plan.ts';
import type { Plan, Request } from '../plan/types.ts';
import { groupBy, plural } from '../util.ts';
import type { Vendor } from '../vendors/types.ts';

/** Other rules of `check` cover loading, and the rest speak only of a run that writes. */
const PASSED_ON = [
  'edited-block',
  'edited-file',
  'broken-block',
  'left-behind',
  'over-budget',
  'invalid-file',
  'front-matter',
  'name-clash',
  'unreadable',
  'limit',
  'skipped-link',
];
const RENAMED: Record<string, string> = { 'invalid-config': 'invalid-file', unwritable: 'unreadable' };
const WORDING = { created: 'is missing', updated: 'is out of date', removed: 'is no longer needed', unchanged: '' };

function outOfDate({ changes, diagnostics }: Plan): Diagnostic[] {
  const edited = new Set(diagnostics.filter(({ rule }) => rule.startsWith('edited-')).map(({ file }) => file));
  const stale = changes.filter((change) => writes(change) && !edited.has(change.path));
  return stale
    .filter(({ kind }) => kind !== 'ledger' || stale.length + edited.size === 1)
    .map((change) => {
      const block = change.before && change.kind !== 'installed' ? blockIn(plainText(change.before)) : undefined;
      const message =
        change.kind === 'context' && change.before && !block
          ? 'has no generated block yet'
          : `${block ? 'the generated block ' : ''}${WORDING[statusOf(change)]}`;
      return {
        rule: 'out-of-date',
        severity: 'error',
        file: change.path,
        line: (block?.first ?? 0) + 1,
        message,
        fix: 'Run aiwg regenerate.',
      };
    });
}

function leftBehindFiles(installed: Map<string, Vendor[]>, active: readonly Vendor[]): Diagnostic[] {
  const orphans = [...installed].filter(
    ([, readers]) => readers.length > 0 && !readers.some((vendor) => active.includes(vendor)),
  );
  return [...groupBy(orphans, ([, [reader]]) => reader?.id)].map(([id, [[file], ...more]]) => ({
    rule: 'left-behind',
    severity: 'error',
    file,
    line: 1,
    message: `is installed for ${id}, which the config does not name${more.length > 0 ? `, like ${plural(more.length, 'more file')} in ${LEDGER_FILE}` : ''}`,
    fix: `Run aiwg regenerate --remove --vendor ${id}.`,
  }));
}

/** What `regenerate` would change or refuse. Only what aiwg already looks after can be out of date. */
export function generatedFindings(
  { repo, config, selection }: Pick<Request, 'repo' | 'config' | 'selection'>,
  analysis: Analysis,
  openSources: () => Request['sources'],
): Diagnostic[] {
  const sink: Diagnostic[] = [];
  const sources = attempt(sink, 'error', openSources);
  const request: Request = { ...config, repo, config, selection, sources: sources ?? [] };
  const findings = attempt(sink, 'error', () => {
    const outlook = new Outlook(repo, config, []);
    const readers = readersOf(repo);
    const installed = new Map([...readLedger(repo).keys()].map((path) => [path, readers(path)]));
    const withBlock = outlook
      .homePaths()
      .filter((path) => blockIn(outlook.view.text(path)))
      .flatMap((path) => outlook.audienceOf(path).map(({ vendor }) => vendor));
    const withFiles = [...installed.values()].flatMap((vendors) => (vendors.length === 1 ? vendors : []));
    const adopted = selection.vendors.filter((vendor) => withBlock.includes(vendor) || withFiles.includes(vendor));

    const isAdopted = withBlock.length + installed.size > 0;
    const isNamed = selection.origin === 'flag' || selection.origin === 'config';
    const plan = planRegenerate(request, analysis);
    const tended =
      isNamed || adopted.length === selection.vendors.length
        ? plan
        : isAdopted && planRegenerate({ ...request, selection: { ...selection, vendors: adopted } }, analysis);
    // Before the first run, a file that only the block would take over its budget is nobody's fault.
    const problems = plan.diagnostics.filter(
      ({ rule, message }) => isAdopted || rule !== 'over-budget' || !message.startsWith('the file has'),
    );
    return [
      ...problems,
      // Without one of its sources, the plan would take out all that came from there.
      ...(isAdopted && tended && sources ? outOfDate(tended) : []),
      ...(config.vendors ? leftBehindFiles(installed, outlook.active) : []),
    ];
  });
  return [...sink, ...(findings ?? [])]
    .map((finding) => ({ ...finding, rule: RENAMED[finding.rule] ?? finding.rule }))
    .filter(({ rule }) => rule === 'out-of-date' || PASSED_ON.includes(rule));
}
