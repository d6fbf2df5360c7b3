import { listenToSteps } from '../io/progress.ts';
import { printable } from './terminal.ts';

const PATIENCE_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[2K';

let isShown = false;

/** From a second on, keeps one line on the terminal that says what the run is doing. */
export function showProgress(): void {
  let due = Date.now() + PATIENCE_MS;
  listenToSteps((step) => {
    if (Date.now() < due) return;
    due = Date.now() + REDRAW_MS;
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    isShown = true;
    process.stderr.write(CLEAR_LINE + `${printable(step)} ...`.slice(0, (process.stderr.columns || 80) - 1));
  });
}

export function clearProgress(): void {
  listenToSteps(undefined);
  if (isShown) process.stderr.write(CLEAR_LINE);
  isShown = false;
}
