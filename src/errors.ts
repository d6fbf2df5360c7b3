export type Severity = 'error' | 'warning' | 'note';

/** Something to tell the user: where it is, what is wrong, and the way out. */
export interface Diagnostic {
  rule: string;
  severity: Severity;
  message: string;
  file?: string;
  line?: number;
  fix?: string;
  /** A unified diff that shows the problem. */
  diff?: string;
}

export type Problem = Omit<Diagnostic, 'severity'>;

/** A refusal that the user can act on. Anything else that is thrown is a bug. */
export class AiwgError extends Error {
  override readonly name = 'AiwgError';
  readonly diagnostics: Diagnostic[];

  constructor(...problems: Problem[]) {
    super(problems.map((problem) => `${placeOf(problem)}${problem.message}`).join('\n'));
    this.diagnostics = problems.map((problem) => ({ ...problem, severity: 'error' }));
  }
}

export function placeOf({ file, line }: Problem): string {
  if (!file) return '';
  return line ? `${file}:${line}: ` : `${file}: `;
}

export const warning = (problem: Problem): Diagnostic => ({ ...problem, severity: 'warning' });
export const note = (problem: Problem): Diagnostic => ({ ...problem, severity: 'note' });

/** Runs `work`. A refusal goes to `sink` instead of ending the run, so that one bad file does not stop the others. */
export function attempt<T>(sink: Diagnostic[], severity: Severity, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof AiwgError)) throw error;
    sink.push(...error.diagnostics.map((diagnostic) => ({ ...diagnostic, severity })));
    return undefined;
  }
}
