import { activeVendors } from '../assistants/select.ts';
import type { Diagnostic } from '../base/diagnostics.ts';
import { groupBy, once, uniqueBy } from '../base/util.ts';
import { type Change, contentsAfter } from '../repo/change.ts';
import { overlay } from '../repo/overlay.ts';
import type { Repo } from '../repo/repo.ts';
import { defaultVendorNote, ignoredOutputs } from './advice.ts';
import { withBlocksHeld } from './blocks/held.ts';
import { blockWriter } from './blocks/writer.ts';
import { withoutWhatIsSaid } from './catalog/already-said.ts';
import { readCatalog } from './catalog/catalog.ts';
import { copyWriter } from './consolidate/copies.ts';
import { passGate } from './gate.ts';
import { itemWriter } from './install/writer.ts';
import { settingsWriter } from './settings/writer.ts';
import type { Plan, Request, Stage, Writer } from './types.ts';

/** Blocks describe what the writers before them install, and copies repeat a file with its block. */
const WRITERS: Writer[] = [itemWriter, settingsWriter, blockWriter, copyWriter];

/** `repo` is the repository before any of the changes. */
export function finishPlan(repo: Repo, planned: Change[], sink: Diagnostic[]): Plan {
  const { changes, diagnostics } = passGate(repo, planned, sink);
  const distinct = uniqueBy(diagnostics, ({ file, line, message }) => `${file}:${line}:${message}`);
  return { isGated: true, changes, diagnostics: distinct };
}

/** One change for each file, from the first `before` to the last `after`. */
export function composed(changes: readonly Change[]): Change[] {
  return [...groupBy(changes, ({ path }) => path).values()].map(([first, ...later]) => {
    const last = later.at(-1);
    if (!last) return first;
    const modeAfter = last.modeAfter === last.modeBefore ? first.modeAfter : last.modeAfter;
    return { ...last, before: first.before, modeBefore: first.modeBefore, modeAfter };
  });
}

function runWriters(
  request: Request,
  sink: Diagnostic[],
  catalogSink: Diagnostic[],
  step: (writer: Writer, stage: Stage) => Change[],
): Change[] {
  const { repo, config, sources } = request;
  const catalog = once(() => {
    const read = readCatalog(repo, config, sources, catalogSink);
    return { ...read, items: withoutWhatIsSaid(repo, read.items, catalogSink) };
  });
  let changes: Change[] = [];
  for (const writer of WRITERS) {
    const stage = { request, repo: overlay(repo, contentsAfter(changes)), catalog, sink };
    const more = step(writer, stage);
    if (more.length > 0) changes = composed(changes.concat(more));
  }
  return changes;
}

/** Decides everything that `aiwg regenerate` writes, and touches nothing. */
export function planRegenerate(request: Request): Plan {
  const sink = defaultVendorNote(request);
  const planned = runWriters(request, sink, sink, (writer, stage) => writer.plan(stage));
  const changes = withBlocksHeld(request.repo, planned, sink);
  sink.push(...ignoredOutputs(request, changes));
  return finishPlan(request.repo, changes, sink);
}

/** Takes out what was written for the selected vendors. What another active vendor needs stays. */
export function planRemove(request: Request): Plan {
  const { repo, config, selection } = request;
  const staying = activeVendors(repo, config).filter((vendor) => !selection.vendors.includes(vendor));
  const sink: Diagnostic[] = [];
  return finishPlan(
    repo,
    runWriters(request, sink, [], (writer, stage) => writer.remove(stage, staying)),
    sink,
  );
}
