// Files in the user's cache folder. Without them a run is only slower, so no failure here is an error.
import fs from 'node:fs';
import path from 'node:path';
import { cacheFolder } from './user-folders.ts';

export function readCached(kind: string, name: string): Buffer | undefined {
  try {
    return fs.readFileSync(path.join(cacheFolder(), kind, name));
  } catch {
    return undefined;
  }
}

/** Drops all but the newest `kept` files of this kind. */
export function writeCached(kind: string, name: string, content: string | Buffer, kept: number): void {
  try {
    const folder = path.join(cacheFolder(), kind);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const newestFirst = fs
      .readdirSync(folder)
      .map((other) => path.join(folder, other))
      .map((file) => ({ file, time: fs.statSync(file).mtimeMs }))
      .sort((a, b) => b.time - a.time);
    for (const { file } of newestFirst.slice(kept - 1)) fs.rmSync(file, { force: true });
    const file = path.join(folder, name);
    fs.writeFileSync(`${file}.${process.pid}`, content);
    fs.renameSync(`${file}.${process.pid}`, file);
  } catch {
    // See above.
  }
}
