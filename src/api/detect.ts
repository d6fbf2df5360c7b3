import { thisMachine } from '../io/machine.ts';
import { openProject } from '../io/project.ts';
import type { DetectResult } from '../results.ts';
import { selectVendors } from '../vendors/select.ts';

/** The vendors that `regenerate` would write for. */
export async function detect({ cwd }: { cwd?: string } = {}): Promise<DetectResult> {
  const { root, repo, config } = await openProject(cwd);
  const { origin, detections } = selectVendors(repo, config, thisMachine);
  return { root, origin, vendors: detections.map(({ vendor: { id, name }, evidence }) => ({ id, name, evidence })) };
}
