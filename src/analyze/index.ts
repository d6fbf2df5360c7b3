import { CONFIG_FILE } from '../config/file-names.ts';
import type { Repo } from '../repo/repo.ts';
import type { Analysis, Overrides } from './types.ts';

/** Reports what the config states. */
export function analyzeProject(_repo: Repo, { description, commands = {} }: Overrides): Analysis {
  const stated = Object.entries(commands).flatMap(([role, run]) => (run ? [[role, { run, source: CONFIG_FILE }]] : []));
  return {
    facts: {
      purpose: description ? { value: description, source: CONFIG_FILE } : undefined,
      commands: Object.fromEntries(stated),
      ...{ languages: [], runtimes: [], packageManagers: [], frameworks: [], testFrameworks: [] },
      ...{ layout: [], workspaces: [], subprojects: [], ci: [], docs: [] },
    },
    diagnostics: [],
    rolesGivenBy: () => new Set(),
    commandsIn: () => ({}),
  };
}
