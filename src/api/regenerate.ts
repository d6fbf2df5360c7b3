import { carryOut } from '../io/apply.ts';
import { thisMachine } from '../io/machine.ts';
import { openProject } from '../io/project.ts';
import { findRoot } from '../io/root.ts';
import { openSources } from '../io/sources.ts';
import { planRegenerate } from '../plan/plan.ts';
import { planRemove } from '../plan/remove.ts';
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

async function makePlan(root: string, options: RegenerateOptions): Promise<Plan & { vendors: string[] }> {
  const project = await openProject(root);
  const { repo, config } = project;
  const selection = selectVendors(repo, config, thisMachine, options.vendors);
  const plan = (options.remove ? planRemove : planRegenerate)({
    repo,
    config,
    selection,
    sources: openSources(project),
    force: options.force,
    fullReference: options.fullReference ?? config.fullReference,
    workspaces: options.workspaces ?? config.workspaces,
  });
  return { ...plan, vendors: selection.vendors.map(({ id }) => id) };
}

/** Brings the context files up to date. A refusal rejects with an error that has `diagnostics`, and nothing is written. */
export async function regenerate(options: RegenerateOptions = {}): Promise<RegenerateResult> {
  const root = findRoot(options.cwd ?? '.');
  const { dryRun, check, backup } = options;
  const plan = await carryOut(root, () => makePlan(root, options), { dryRun: dryRun || check, backup });
  return { ...reportOn(root, plan, options), vendors: plan.vendors };
}
