let listener: ((step: string) => void) | undefined;

/** The work is synchronous, so a timer could not show progress. The I/O edge reports each step instead. */
export const reportStep = (step: string): void => listener?.(step);

export function listenToSteps(next: typeof listener): void {
  listener = next;
}
