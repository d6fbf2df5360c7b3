import { analyzeProject } from '../analyze/index.ts';
import type { Facts } from '../analyze/types.ts';
import type { Diagnostic } from '../errors.ts';
import { openProject } from '../io/project.ts';

export interface AnalyzeResult extends Facts {
  /** An `error` means that the facts are partial. */
  diagnostics: Diagnostic[];
}

/** The project facts, each with the file that it came from. */
export async function analyze({ cwd }: { cwd?: string } = {}): Promise<AnalyzeResult> {
  const { repo, config } = await openProject(cwd);
  const { facts, diagnostics } = analyzeProject(repo, config);
  return { ...facts, diagnostics };
}
