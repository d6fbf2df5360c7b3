import { thisMachine } from '../io/machine.ts';
import { openProject } from '../io/project.ts';
import { type Selection, selectVendors } from '../vendors/select.ts';

export interface DetectResult {
  /** Absolute. */
  root: string;
  /** What decided. With `default`, nothing did, and `vendors` is empty. */
  origin: Selection['origin'];
  /** In priority order. */
  vendors: { id: string; name: string; evidence: string[] }[];
}

/** The vendors that `regenerate` would write for. */
export async function detect({ cwd }: { cwd?: string } = {}): Promise<DetectResult> {
  const { root, repo, config } = await openProject(cwd);
  const { origin, detections } = selectVendors(repo, config, thisMachine);
  return { root, origin, vendors: detections.map(({ vendor: { id, name }, evidence }) => ({ id, name, evidence })) };
}
