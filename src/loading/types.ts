/** Files that a vendor looks for. */
export interface LoadGroup {
  /** The first tier that has a file hides the later ones. A path may hold `*` and `**`. */
  tiers: string[][];
  /** Looked for in each folder from the root down to where the assistant starts, not in the root alone. */
  nested?: boolean;
  /** A tier found in any of those folders hides the later tiers in all of them, not only in its own. */
  hidesAlongChain?: boolean;
  /** A setting whose file names replace the tiers. */
  namedIn?: { file: string; key: string };
  /** `@path` in these files stays text, though the vendor expands it elsewhere. */
  noImports?: boolean;
  /** Each file's front matter says whether it loads at start, in the dialect of the vendor's rule store. */
  rules?: boolean;
}

export interface ImportRules {
  hops: number;
  /** Whether `@Makefile`, without an extension, is an import. */
  bareNames?: boolean;
  /** Whether `@a.md.` at the end of a sentence imports `a.md`. */
  dropsFullStop?: boolean;
  insideComments?: boolean;
  /** An `@word` that names no file is replaced with an error. */
  garblesMisses?: boolean;
  /** What to tell a user for whom aiwg writes an import. */
  caveat?: string;
}

export interface Loading {
  /** `observed`: seen in the requests of the real program. `documented`: read in its docs or source. */
  basis: 'observed' | 'documented';
  groups: LoadGroup[];
  imports?: ImportRules;
  /** The vendor cuts its files off here, counted together. */
  maxBytes?: number;
}
