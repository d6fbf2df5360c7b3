import { analyzeProject } from '../../analyze/index.ts';
import { openProject } from '../../io/project.ts';
import type { CommonArgs, Outcome } from '../outcome.ts';
import { printable, table } from '../terminal.ts';

export async function run({ cwd }: CommonArgs): Promise<Outcome> {
  const { repo, config } = await openProject(cwd);
  const { facts, diagnostics } = analyzeProject(repo, config);
  const rows = Object.entries(facts.commands).map(([role, { run, source }]) => [role, run, source].map(printable));
  return { json: facts, text: () => table(rows), diagnostics };
}
