import { analyzeProject } from '../analyze/index.ts';
import { type Finding, type Reported, refuseUnknownRules, settle } from '../check/findings.ts';
import { thisMachine } from '../io/machine.ts';
import { openProject } from '../io/project.ts';
import { selectVendors } from '../vendors/select.ts';

export interface CheckOptions {
  cwd?: string;
  /** Ids or aliases, as `--vendor` takes them. */
  vendors?: string[];
}

export interface CheckResult {
  /** Absolute. The findings' files are relative to it. */
  root: string;
  findings: Finding[];
}

/** Everything that is out of date, stale or not loaded. Writes nothing. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const { root, repo, config } = await openProject(options.cwd);
  refuseUnknownRules(repo, config);
  selectVendors(repo, config, thisMachine, options.vendors);
  const analysis = analyzeProject(repo, config);
  const sources: (readonly Reported[])[] = [
    // One line for each source of findings.
    analysis.diagnostics,
  ];
  return { root, findings: settle(sources.flat(), repo, config) };
}
