import { analyzeProject } from '../analyze/index.ts';

import { openProject } from '../io/project.ts';
import type { AnalyzeResult } from '../results.ts';

/** The project facts, each with the file that it came from. */
export async function analyze({ cwd }: { cwd?: string } = {}): Promise<AnalyzeResult> {
  const { repo, config } = await openProject(cwd);
  const { facts, diagnostics } = analyzeProject(repo, config);
  return { ...facts, diagnostics };
}
