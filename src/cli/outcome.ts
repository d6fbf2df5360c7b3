import type { Diagnostic } from '../errors.ts';

/** The flags that every command takes. */
export interface CommonArgs {
  cwd?: string;
  json?: boolean;
  quiet?: boolean;
  debug?: boolean;
}

/** What a command has to say. Only `main` prints it. */
export interface Outcome {
  json: unknown;
  /** The lines for stdout. A function, so that `--json` does not pay for them. */
  text(): string[];
  /** For stderr. */
  diagnostics?: readonly Diagnostic[];
  exitCode?: 0 | 1 | 2;
}
