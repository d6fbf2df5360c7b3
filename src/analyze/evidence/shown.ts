import type { SimpleCommand } from '../shell.ts';

/** A command that the project runs in CI or shows in its docs. Its folder is relative to the project's root. */
export interface Shown extends SimpleCommand {
  source: string;
  /** It stands in a sentence, where a tool's bare name is only a mention. */
  inSentence?: boolean;
  /** `guide`: a page or section for contributors. `readme`: the rest of the README, which speaks to users. */
  place: 'ci' | 'guide' | 'readme';
}
