import os from 'node:os';
import path from 'node:path';

function userFolder(variable: string, fallback: string): string {
  const named = process.env[variable] || (process.platform === 'win32' ? process.env.LOCALAPPDATA : undefined);
  return path.join(named && path.isAbsolute(named) ? named : path.join(os.homedir(), fallback), 'aiwg');
}

export const cacheFolder = (): string => userFolder('XDG_CACHE_HOME', '.cache');
export const stateFolder = (): string => userFolder('XDG_STATE_HOME', '.local/state');
