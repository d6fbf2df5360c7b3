import type { Source } from '../catalog/portable.ts';
import type { Config } from '../config/schema.ts';
import type { Diagnostic } from '../errors.ts';
import type { Repo } from '../repo/repo.ts';
import type { Selection } from '../vendors/select.ts';
import type { Budget } from '../vendors/types.ts';
import type { Change } from './change.ts';

export interface Request {
  repo: Repo;
  config: Config;
  sources: readonly Source[];
  selection: Selection;
  force?: boolean;
  fullReference?: boolean;
  workspaces?: boolean;
}

/** A change to a file that holds a block. */
export interface BlockChange extends Change {
  /** The file without its block. */
  team: string;
  budget?: Budget;
}

/** Everything that a run would do. Writing, `--dry-run`, `--check` and `aiwg check` all read this. */
export interface Plan {
  /** In the order of writing, with the files that are right already. */
  changes: (Change | BlockChange)[];
  /** Any `error` means that nothing may be written. */
  diagnostics: Diagnostic[];
}
