// Builds the package, after installing the build tools if they are missing. They are missing on a fresh
// clone, and also when npm installs a git URL globally.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
if (!existsSync(new URL('node_modules/esbuild', root))) {
  execSync('npm ci --ignore-scripts --global=false --prefix=. --include=dev', {
    cwd: fileURLToPath(root),
    stdio: ['ignore', 2, 2],
  });
}
await import('./build.js');
