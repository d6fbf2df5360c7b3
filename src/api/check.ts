import { analyzeProject } from '../analyze/index.ts';
import { type Reported, refuseUnknownRules, settle } from '../check/findings.ts';
import { generatedFindings } from '../check/generated.ts';
import { loadingFindings } from '../check/loading.ts';
import { staleFindings } from '../check/stale/index.ts';
import { loadConfig } from '../config/load.ts';
import { ignoreRules } from '../io/ignore-rules.ts';
import { thisMachine } from '../io/machine.ts';
import { isSelfContained, openMemory } from '../io/memory.ts';
import { findRoot } from '../io/root.ts';
import { openSources } from '../io/sources.ts';
import type { Entry } from '../repo/disk.ts';
import type { Repo } from '../repo/repo.ts';
import type { CheckResult } from '../results.ts';
import { selectVendors } from '../vendors/select.ts';

export interface CheckOptions {
  cwd?: string;
  /** Ids or aliases, as `--vendor` takes them. */
  vendors?: string[];
}

/** The `.gitignore` files that every clone has. Git itself would add a developer's global and private rules. */
function sharedIgnoreRules(repo: Repo): (path: string) => boolean {
  const stat = (path: string): Entry =>
    repo.lists(path) ? repo.disk.stat(path) : { kind: 'missing', real: path, size: 0, mode: 0 };
  return ignoreRules({ stat, load: repo.disk.load });
}

/** Everything that is out of date, stale or not loaded. Writes nothing. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const root = findRoot(options.cwd ?? '.');
  const { recalled, repo, remember } = openMemory<CheckResult>(root, ['check', options.vendors]);
  if (recalled) return recalled;

  const config = await loadConfig(repo);
  refuseUnknownRules(repo, config);
  const selection = selectVendors(repo, config, thisMachine, options.vendors);
  const analysis = analyzeProject(repo, config);
  const sources: (readonly Reported[])[] = [
    analysis.diagnostics,
    generatedFindings({ repo, config, selection }, analysis, () => openSources({ root, repo, config })),
    loadingFindings(repo, selection.vendors),
    staleFindings(repo, config, analysis.facts, sharedIgnoreRules(repo)),
  ];
  const result = { root, findings: settle(sources.flat(), repo, config) };
  if (isSelfContained(config, selection)) remember(result);
  return result;
}
