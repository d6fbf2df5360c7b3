import yargs, { type Argv, type FallbackCompletionFunction } from 'yargs';
import { VENDORS } from '../../vendors/index.ts';
import type { Outcome } from '../outcome.ts';

/** Adds the vendor ids to the commands and flags that yargs offers by itself. */
export function answer(parser: Argv, words: readonly string[]): void {
  const offer: FallbackCompletionFunction = (_current, _args, offerDefaults, done) =>
    words.at(-2) === '--vendor' ? done([...VENDORS.map(({ id }) => id), 'all']) : offerDefaults();
  parser.completion('completion', false, offer);
}

export function run(): Outcome {
  yargs().scriptName('aiwg').showCompletionScript();
  return { json: undefined, text: () => [] };
}
