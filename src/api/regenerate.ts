import { loadConfig } from '../config/load.ts';
import { carryOut } from '../io/apply.ts';
import { thisMachine } from '../io/machine.ts';
import { isSelfContained, openMemory } from '../io/memory.ts';
import { findRoot } from '../io/root.ts';
import { openSources } from '../io/sources.ts';
import type { Plan } from '../plan/types.ts';
import type { RegenerateResult } from '../results.ts';
import { selectVendors } from '../vendors/select.ts';
import { reportOn } from './report.ts';

export interface RegenerateOptions {
  /** Any folder of the project. The default is the current one. */
  cwd?: string;
  /** Ids, aliases or `all`. The default is the config's, or else every vendor that is detected. */
  vendors?: string[];
  /** Write nothing, and report a diff for each file. */
  dryRun?: boolean;
  /** Write nothing; `changed` tells whether anything is out of date. */
  check?: boolean;
  /** Discard edits to generated text. */
  force?: boolean;
  /** Keep what `aiwg undo` needs. The default is true. */
  backup?: boolean;
  fullReference?: boolean;
  workspaces?: boolean;
  showPreserved?: boolean;
  /** Take the vendors' blocks and installed files out. */
  remove?: boolean;
}

async function makePlan(root: string, options: RegenerateOptions): Promise<Plan & { result: RegenerateResult }> {
  const { vendors, force, fullReference, workspaces, showPreserved, remove } = options;
  const key = ['regenerate', vendors, force, fullReference, workspaces, showPreserved, remove];
  const { recalled, repo, remember } = openMemory<RegenerateResult>(root, key);
  if (recalled) return { changes: [], diagnostics: recalled.diagnostics, result: recalled };

  const config = await loadConfig(repo);
  const selection = selectVendors(repo, config, thisMachine, vendors);
  const planner = remove
    ? (await import('../plan/remove.ts')).planRemove
    : (await import('../plan/plan.ts')).planRegenerate;
  const plan = planner({
    repo,
    config,
    selection,
    sources: openSources({ root, repo, config }),
    force,
    fullReference: fullReference ?? config.fullReference,
    workspaces: workspaces ?? config.workspaces,
  });
  const result = { ...reportOn(root, plan, options), vendors: selection.vendors.map(({ id }) => id) };
  if (!result.changed && isSelfContained(config, selection)) remember(result);
  return { ...plan, result };
}

/** Brings the context files up to date. A refusal rejects with an error that has `diagnostics`, and nothing is written. */
export async function regenerate(options: RegenerateOptions = {}): Promise<RegenerateResult> {
  const root = findRoot(options.cwd ?? '.');
  const { dryRun, check, backup } = options;
  return (await carryOut(root, () => makePlan(root, options), { dryRun: dryRun || check, backup })).result;
}
