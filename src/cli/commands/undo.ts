import fs from 'node:fs';
import { reportOn } from '../../api/report.ts';
import { carryOut, stateFolderOf } from '../../io/apply.ts';
import { lastRun } from '../../io/history.ts';
import { openRepo } from '../../io/open-repo.ts';
import { findRoot } from '../../io/root.ts';
import type { Plan } from '../../plan/types.ts';
import { planUndo } from '../../plan/undo.ts';
import type { CommonArgs, Outcome } from '../outcome.ts';
import { summary } from '../summary.ts';

export async function run({
  cwd = '.',
  dryRun,
  force,
}: CommonArgs & { dryRun?: boolean; force?: boolean }): Promise<Outcome> {
  const root = findRoot(cwd);
  const makePlan = async (): Promise<Plan & { record: string }> => {
    const { file, run: last } = lastRun(stateFolderOf(root));
    return { ...planUndo(openRepo(root), last, force), record: file };
  };
  const afterwards = ({ record }: { record: string }): void => fs.rmSync(record, { force: true });
  // What --force discards may be the team's own text, so that run can be taken back in its turn.
  const plan = await carryOut(root, makePlan, { dryRun, backup: Boolean(force), afterwards });
  const report = reportOn(root, plan, { dryRun });
  return { json: report, text: () => summary(report, !dryRun) };
}
