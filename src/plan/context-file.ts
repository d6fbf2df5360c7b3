import type { Analysis } from '../analyze/types.ts';
import { catalogFor } from '../catalog/catalog.ts';
import type { Item } from '../catalog/item.ts';
import { type Diagnostic, warning } from '../errors.ts';
import { headings } from '../formats/markdown.ts';
import { countLines, decode, toLf } from '../formats/text.ts';
import type { Ledger } from '../install/ledger.ts';
import { teamText } from '../merge/scan.ts';
import { withBlock } from '../merge/splice.ts';
import { fit, withSections } from '../render/fit.ts';
import { extraParts, projectParts } from '../render/project-parts.ts';
import { folderReferences, otherFilesReference } from '../render/references.ts';
import type { Render } from '../render/templates.ts';
import { MAX_INLINE_RULE_BYTES, type VendorCatalog, vendorParts } from '../render/vendor-parts.ts';
import { EMPTY_VIEW, type Reference, type View } from '../render/view.ts';
import { unique } from '../util.ts';
import { NEUTRAL, VENDORS } from '../vendors/index.ts';
import type { Budget, Vendor } from '../vendors/types.ts';
import { type BlockFile, putBlock } from './block-file.ts';
import { budgetFor, budgetWarning, excess } from './budget.ts';
import { changeTo } from './change.ts';
import { indexChange, indexPathFor, withWorkspaceIndex } from './index-file.ts';
import type { Outlook } from './outlook.ts';
import type { Member, Target } from './targets.ts';
import type { BlockChange, Request } from './types.ts';

/** What all the blocks of a run are rendered from. */
export interface Materials {
  request: Request;
  outlook: Outlook;
  analysis: Analysis;
  items: readonly Item[];
  ledger: Ledger;
  references: readonly Reference[];
  render: Render;
}

/** However much room a file has, a longer block is no longer a summary. */
const MAX_BLOCK_LINES = 100;

export const headingsOf = (team: string): string[] => headings(toLf(team)).map(({ text }) => text.toLowerCase());

/** The neutral vendor lists only what no other reader of the file does. */
function catalogsFor(
  vendors: readonly Vendor[],
  { outlook, items, ledger }: Materials,
  sink: Diagnostic[],
): VendorCatalog[] {
  const catalogs = vendors.map((vendor) => ({
    vendor,
    entries: catalogFor(vendor, outlook.repo, items, ledger, sink),
  }));
  const identity = ({ origin, file }: Item): string => (origin === 'native' ? outlook.repo.disk.stat(file).real : file);
  const listed = new Set(
    catalogs.flatMap(({ vendor, entries }) => (vendor === NEUTRAL ? [] : entries.map(({ item }) => identity(item)))),
  );
  return catalogs.map(({ vendor, entries }) => ({
    vendor,
    entries: entries.filter(({ item }) => vendor !== NEUTRAL || !listed.has(identity(item))),
  }));
}

function viewFor(
  file: BlockFile,
  readers: readonly Member[],
  importsFacts: boolean,
  materials: Materials,
  sink: Diagnostic[],
): View {
  const { request, outlook, analysis } = materials;
  const vendors = readers.map(({ vendor }) => vendor);
  const imported = outlook.importedBy(readers);
  const teamTexts = [
    toLf(file.team),
    ...imported.filter((path) => path.endsWith('.md')).map((path) => teamText(outlook.view.text(path))),
  ];
  const given = new Set(teamTexts.flatMap((text) => [...analysis.rolesGivenBy(text)]));
  const catalogs = catalogsFor(vendors, materials, sink);
  const beside = outlook.filesBeside(file.path).filter((path) => !imported.includes(outlook.realOf(path)));
  const view: View = {
    ...EMPTY_VIEW,
    ...(importsFacts ? {} : projectParts(analysis.facts, given)),
    ...extraParts(analysis.facts, vendors, given),
    ...vendorParts(outlook.repo, catalogs, vendors.length > 1, Boolean(request.fullReference), sink),
    references: [
      ...(importsFacts ? [] : materials.references),
      ...folderReferences(catalogs),
      ...otherFilesReference(beside),
    ],
    ...outlook.hiddenBy(file.path),
    takenHeadings: headingsOf(file.team),
  };
  return withWorkspaceIndex(withSections(view, request.config.sections));
}

/** Pointers alone do not earn a block in a file that imports the facts. */
function holdsSomething({ references, builtins, shell, takenHeadings, ...rest }: View): boolean {
  return Object.values(rest).some((part) => Array.isArray(part) && part.length > 0);
}

/** A vendor that reads the file unasked cuts it at its hard limit, whether or not the repository shows that vendor. */
function roomFor(readers: readonly Member[], { config }: Request): Budget {
  const unasked = VENDORS.filter(({ homes }) => readers.some(({ home }) => home.path === homes[0].path));
  const budget = budgetFor(
    readers.map(({ vendor }) => vendor),
    config,
  );
  return { ...budget, bytes: budget.bytes ?? (unasked.length > 0 ? budgetFor(unasked, config).bytes : undefined) };
}

function templateFor([first, second]: readonly Member[]): string {
  return first && !second ? (first.home.template ?? first.vendor.template) : NEUTRAL.template;
}

/** The changes to one context file and to its index. */
export function planContextFile(target: Target, materials: Materials, sink: Diagnostic[]): BlockChange[] {
  const { request, outlook, render } = materials;
  const { repo, config } = request;
  const { file } = target;
  const readers = outlook.readersOf(target);
  const importsFacts = outlook.importsFacts(file.path, readers);
  const view = viewFor(file, readers, importsFacts, materials, sink);
  const vendors = unique([...target.members, ...readers].map(({ vendor }) => vendor));
  const about = { vendors: vendors.map(({ id }) => id), budget: budgetFor(vendors, config) };
  if (!file.block && importsFacts && !holdsSomething(view)) {
    return [
      {
        ...changeTo(repo, 'context', file.path, repo.bytes(file.path) ?? Buffer.from(file.text)),
        team: file.team,
        ...about,
      },
    ];
  }

  const template = templateFor(readers);
  const room = roomFor(readers, request);
  const fits = (candidate: View): boolean => {
    const body = render(template, candidate);
    const hasRules = candidate.inlineRules.length + candidate.requiredReading.length > 0;
    const summary = hasRules ? render(template, { ...candidate, inlineRules: [], requiredReading: [] }) : body;
    return countLines(summary) <= MAX_BLOCK_LINES && !excess(withBlock(file.team, undefined, body), room);
  };
  const { kept, overflow } = request.fullReference
    ? { kept: view, overflow: undefined }
    : fit(view, indexPathFor(file.path), fits);
  const change = putBlock(repo, file, render(template, kept), sink);

  sink.push(...budgetWarning(file.path, file.team, decode(change.after as Buffer).text, about.budget));
  if (view.requiredReading.length > 0) {
    const message = `the always-on rules come to more than ${MAX_INLINE_RULE_BYTES / 1024} KiB, so the block points to them instead of holding them`;
    sink.push(
      warning({
        rule: 'over-budget',
        file: file.path,
        line: 1,
        message,
        fix: 'Give most of them "globs", so that they load only where they apply.',
      }),
    );
  }
  const index = indexChange(request, file.path, overflow && render('index', overflow), sink);
  return [{ ...change, ...about }, ...index];
}
