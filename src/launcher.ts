#!/usr/bin/env node
// Runs the bundle with V8's code cache. Node 20 has no `module.enableCompileCache`, so the cache is kept here.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { cacheFolder } from './io/user-folders.ts';

const CACHES_KEPT = 12;

/** V8 caches only the functions that ran, so each command has a cache of its own. */
function cachePath(): string {
  const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
  return path.join(cacheFolder(), 'code', `${AIWG_BUILD_ID}-${process.version}-${process.arch}-${command}`);
}

function readCache(): Buffer | undefined {
  try {
    return fs.readFileSync(cachePath());
  } catch {
    return undefined;
  }
}

function saveCache(script: vm.Script): void {
  try {
    const file = cachePath();
    const folder = path.dirname(file);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const newestFirst = fs
      .readdirSync(folder)
      .map((name) => ({ file: path.join(folder, name), time: fs.statSync(path.join(folder, name)).mtimeMs }))
      .sort((a, b) => b.time - a.time);
    for (const old of newestFirst.slice(CACHES_KEPT - 1)) fs.rmSync(old.file, { force: true });
    fs.writeFileSync(`${file}.${process.pid}`, script.createCachedData());
    fs.renameSync(`${file}.${process.pid}`, file);
  } catch {
    // Without a cache the next run is only slower.
  }
}

const filename = path.join(__dirname, 'bundle.cjs');
const cachedData = readCache();
const source = `(function(module,exports,require,__filename,__dirname){${fs.readFileSync(filename, 'latin1')}\n})`;
const script = new vm.Script(source, { filename, cachedData });
const bundle = { exports: {} as typeof import('./bundle.ts') };
script.runInThisContext()(bundle, bundle.exports, require, filename, __dirname);

void bundle.exports.main(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
  if (exitCode !== 2 && (!cachedData || script.cachedDataRejected)) saveCache(script);
});
