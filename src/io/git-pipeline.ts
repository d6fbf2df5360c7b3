import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { callOf } from './git.ts';
import { cacheFolder } from './user-folders.ts';

/** A file that no name leads to, and that so goes with the process. */
function namelessFile(): number {
  fs.mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
  const file = path.join(cacheFolder(), `git-output-${process.pid}-${process.hrtime.bigint()}`);
  const descriptor = fs.openSync(file, 'wx+', 0o600);
  fs.unlinkSync(file);
  return descriptor;
}

const succeeds = (child: ChildProcess): Promise<boolean> =>
  once(child, 'exit').then(
    ([status]) => status === 0,
    () => false,
  );

/**
 * Runs `git FIRST | git SECOND` while the caller goes on working. The output goes to a file: git would stall on a
 * pipe that nobody empties. Undefined where anything fails, for a plain call to say why.
 */
export async function pipeInBackground(root: string, first: string[], second: string[]): Promise<Buffer | undefined> {
  // Handing one child's pipe to another has not been tried there.
  if (process.platform === 'win32') return undefined;
  let descriptor: number | undefined;
  try {
    descriptor = namelessFile();
    const [words, options] = callOf(root, first);
    const source = spawn('git', words, { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
    const outcomes = [succeeds(source)];
    try {
      const stdio = [source.stdout, descriptor, 'ignore' as const];
      outcomes.push(succeeds(spawn('git', callOf(root, second)[0], { ...options, stdio })));
    } finally {
      source.stdout?.destroy();
    }
    if ((await Promise.all(outcomes)).includes(false)) return undefined;
    const output = Buffer.allocUnsafe(fs.fstatSync(descriptor).size);
    return output.length > 0 && fs.readSync(descriptor, output, 0, output.length, 0) === output.length
      ? output
      : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
