// Runs the two main commands on a copy of examples/kiln, and shows the result.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'aiwg-example-'));
fs.cpSync(here('examples/kiln'), copy, { recursive: true });

function aiwg(command) {
  console.log(`\n$ aiwg ${command}`);
  return spawnSync(process.execPath, [here('dist/aiwg.cjs'), command], { cwd: copy, stdio: 'inherit' }).status;
}

process.exitCode = aiwg('regenerate');
console.log(`\n$ cat CLAUDE.md\n${fs.readFileSync(path.join(copy, 'CLAUDE.md'), 'utf8').trimEnd()}`);
// The example's team text names a file that is gone, so this is meant to find something.
aiwg('check');
console.log(`\nThe copy is in ${copy}`);
