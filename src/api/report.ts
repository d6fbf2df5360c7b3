import type { Diagnostic } from '../errors.ts';
import { diffOf } from '../formats/diff.ts';
import { countLines, estimateTokens, plainText } from '../formats/text.ts';
import { teamLines } from '../loading/hidden-text.ts';
import { type FileKind, type Status, statusOf, writes } from '../plan/change.ts';
import type { Plan } from '../plan/types.ts';
import type { Budget } from '../vendors/types.ts';

export interface FileReport {
  path: string;
  kind: FileKind;
  status: Status;
  vendors: string[];
  /** The next four describe a context file as the run leaves it. */
  lines?: number;
  budget?: Budget;
  tokens?: number;
  teamLines?: number;
  /** A unified diff, on a dry run. */
  diff?: string;
  /** The team's text, where it was asked for. */
  preserved?: string;
}

export interface RunReport {
  /** Absolute. */
  root: string;
  /** Whether any file differs from the plan, or did before this run wrote it. */
  changed: boolean;
  files: FileReport[];
  diagnostics: Diagnostic[];
}

export function reportOn(root: string, plan: Plan, { dryRun = false, showPreserved = false } = {}): RunReport {
  const files = plan.changes.map((change): FileReport => {
    const { path, kind, vendors, before, after } = change;
    const report = {
      path,
      kind,
      status: statusOf(change),
      vendors,
      diff: dryRun && writes(change) ? diffOf(path, before, after) : undefined,
    };
    if (kind !== 'context' || !after || !('team' in change)) return report;
    const text = plainText(after);
    const team = before && teamLines(text).length > 0 ? change.team : '';
    const figures = {
      lines: countLines(text),
      budget: change.budget,
      tokens: estimateTokens(text),
      teamLines: countLines(team),
    };
    return { ...report, ...figures, preserved: showPreserved ? team : undefined };
  });
  return { root, changed: plan.changes.some(writes), files, diagnostics: plan.diagnostics };
}
