import { reportOn } from '../../api/report.ts';
import { CONFIG_FILE } from '../../config/file-names.ts';
import { starterConfig } from '../../config/starter.ts';
import { AiwgError, note } from '../../errors.ts';
import { carryOut } from '../../io/apply.ts';
import { thisMachine } from '../../io/machine.ts';
import { openRepo } from '../../io/open-repo.ts';
import { findRoot } from '../../io/root.ts';
import { changeTo } from '../../plan/change.ts';
import type { Plan } from '../../plan/types.ts';
import { selectVendors } from '../../vendors/select.ts';
import type { CommonArgs, Outcome } from '../outcome.ts';
import { summary } from '../summary.ts';

export async function run({
  cwd = '.',
  vendor,
  dryRun,
}: CommonArgs & { vendor?: string[]; dryRun?: boolean }): Promise<Outcome> {
  const root = findRoot(cwd);
  const makePlan = async (): Promise<Plan> => {
    const repo = openRepo(root);
    const { vendors } = selectVendors(repo, {}, thisMachine, vendor);
    const change = changeTo(repo, 'config', CONFIG_FILE, Buffer.from(starterConfig(vendors)));
    if (change.before)
      throw new AiwgError({
        rule: 'usage',
        file: CONFIG_FILE,
        message: 'exists already',
        fix: 'Edit it, or delete it to start again.',
      });
    return { changes: [{ ...change, vendors: vendors.map(({ id }) => id) }], diagnostics: [] };
  };
  const report = reportOn(root, await carryOut(root, makePlan, { dryRun }), { dryRun });
  const next = note({
    rule: 'next',
    message:
      'aiwg regenerate now writes the context files, and installs the built-in commands for each assistant that has commands',
  });
  return { json: report, text: () => summary(report, !dryRun), diagnostics: dryRun ? [] : [next] };
}
