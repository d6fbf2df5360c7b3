import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import type { Repo } from '../repo/repo.ts';
import { openRepo } from './open-repo.ts';
import { findRoot } from './root.ts';

export interface OpenProject {
  /** Absolute. */
  root: string;
  repo: Repo;
  config: Config;
}

export async function openProject(cwd: string = process.cwd()): Promise<OpenProject> {
  const root = findRoot(cwd);
  const repo = openRepo(root);
  return { root, repo, config: await loadConfig(repo) };
}
