#!/usr/bin/env node
// Runs the bundle with V8's code cache. Node 20 has no `module.enableCompileCache`, so the cache is kept here.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { readCached, writeCached } from '../io/cache.ts';
import { asksForHelp } from './command.ts';

const CACHES_KEPT = 12;
/** Node 26's. A later one may have dropped the flag, and would say so on stderr. */
const LAST_V8_TRIED = 14;

// Once a flag has changed, V8 refuses the compiled code that Node's own modules come with.
require('node:child_process');
// V8 compiles a regular expression to bytecode, and again for its second use. A run has hundreds, so once must do.
if (Number.parseInt(process.versions.v8, 10) <= LAST_V8_TRIED) setFlagsFromString('--regexp-tier-up-ticks=0');
// Most runs end before optimized code pays off, and the compiler takes the core that git needs. This is Node 20's flag for it.
if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=1500000');

// V8 caches only the functions that ran, so each command has a cache of its own, which its help must not fill.
const command = (!asksForHelp(process.argv) && /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0]) || 'other';
const cacheName = `${AIWG_BUILD_ID}-${process.version}-${process.arch}-${command}`;

type Bundle = typeof import('./bundle.ts');

function runQuickly(argv: string[]): Promise<number> {
  const filename = join(__dirname, 'bundle.min.js');
  const cachedData = readCached('code', cacheName);
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const bundle = { exports: {} as Bundle };
  script.runInThisContext()(bundle, require, filename);
  return bundle.exports.main(argv).then((exitCode) => {
    const isMissing = !cachedData || script.cachedDataRejected;
    if (exitCode !== 2 && isMissing) writeCached('code', cacheName, script.createCachedData(), CACHES_KEPT);
    return exitCode;
  });
}

/** Its functions have their names, for the stack trace. */
const runNamed = (argv: string[]): Promise<number> => (require(join(__dirname, 'bundle.cjs')) as Bundle).main(argv);

const argv = process.argv.slice(2);
void (argv.includes('--debug') ? runNamed : runQuickly)(argv).then((exitCode) => {
  process.exitCode = exitCode;
  // By then all output is written. The system frees the heap sooner than Node would.
  process.once('beforeExit', () => process.exit());
});
