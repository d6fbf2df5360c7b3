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

// V8 caches only the functions that ran, so each command has a cache of its own, which its help must not fill.
const command = (!asksForHelp(process.argv) && /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0]) || 'other';
const cacheName = `${AIWG_BUILD_ID}-${process.version}-${process.arch}-${command}`;

const filename = join(__dirname, 'bundle.cjs');
const cachedData = readCached('code', cacheName);
const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, 'latin1')}\n})`;
const script = new Script(source, { filename, cachedData });
const bundle = { exports: {} as typeof import('./bundle.ts') };
script.runInThisContext()(bundle, bundle.exports, require, filename, __dirname);

void bundle.exports.main(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
  // By then all output is written. The system frees the heap sooner than Node would.
  process.once('beforeExit', () => process.exit());
  const isMissing = !cachedData || script.cachedDataRejected;
  if (exitCode !== 2 && isMissing) writeCached('code', cacheName, script.createCachedData(), CACHES_KEPT);
});
