import path from 'node:path';
import { AiwgError } from '../../errors.ts';
import { explain } from '../../explain/explain.ts';
import { explanationText } from '../../explain/text.ts';
import { thisMachine } from '../../io/machine.ts';
import { type OpenProject, openProject } from '../../io/project.ts';
import { realFolder } from '../../io/root.ts';
import { fromTyped, leavesRoot } from '../../repo/paths.ts';
import { selectVendors } from '../../vendors/select.ts';
import type { CommonArgs, Outcome } from '../outcome.ts';

interface Args extends CommonArgs {
  vendor?: string[];
  from?: string;
}

/** The folder that `--from` names, read from the current folder or else from the root. */
function startFolder({ root, repo }: OpenProject, cwd: string, typed: string): string {
  const folder = [realFolder(cwd), root]
    .map((base) => fromTyped(path.relative(root, path.resolve(base, fromTyped(typed)))))
    .find((candidate) => !leavesRoot(candidate) && repo.disk.stat(candidate).kind === 'folder');
  if (folder !== undefined) return repo.disk.stat(folder).real;
  const message = `--from ${typed} is not a folder of this project`;
  throw new AiwgError({ rule: 'usage', message, fix: `Name a folder inside ${root}.` });
}

export async function run({ cwd = '.', vendor, from: typed }: Args): Promise<Outcome> {
  const project = await openProject(cwd);
  const { root, repo, config } = project;
  const from = typed === undefined ? '' : startFolder(project, cwd, typed);
  const vendors = explain(repo, config, selectVendors(repo, config, thisMachine, vendor).vendors, from);
  return {
    json: { root, from, vendors },
    text: () => vendors.flatMap((explanation) => ['', ...explanationText(explanation, from)]).slice(1),
  };
}
