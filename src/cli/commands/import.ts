import { reportOn } from '../../api/report.ts';
import { planImport } from '../../import/plan-import.ts';
import { carryOut } from '../../io/apply.ts';
import { openRepo } from '../../io/open-repo.ts';
import { findRoot } from '../../io/root.ts';
import type { CommonArgs, Outcome } from '../outcome.ts';
import { summary } from '../summary.ts';

export async function run({
  cwd = '.',
  from,
  dryRun,
}: CommonArgs & { from: string; dryRun?: boolean }): Promise<Outcome> {
  const root = findRoot(cwd);
  const report = reportOn(root, await carryOut(root, async () => planImport(openRepo(root), from), { dryRun }), {
    dryRun,
  });
  return { json: report, text: () => summary(report, !dryRun), diagnostics: report.diagnostics };
}
