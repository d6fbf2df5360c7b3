import type { Options, PositionalOptions } from 'yargs';
import type { Outcome } from './outcome.ts';

/** One command as help, completion and the parser see it. Its code loads only when it runs. */
export interface Command {
  /** In yargs' notation: `show <name>`. */
  usage: string;
  summary: string;
  positionals?: Record<string, PositionalOptions>;
  options?: Record<string, Options>;
  examples: [line: string, meaning: string][];
  /** `run` declares the arguments that the options above give it. */
  load(): Promise<{ run(args: never): Outcome | Promise<Outcome> }>;
}
