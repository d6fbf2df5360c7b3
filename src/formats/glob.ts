import { memoize } from '../util.ts';

/** A folder, at any depth or not, and an ending. Vendor records need no more, and the library is slow to load. */
const FOLDER_AND_ENDING = /^((?:\.?[\w-]+\/)+)(\*\*\/)?\*((?:\.\w+)+)$/;

export const globMatcher = memoize((pattern: string): ((path: string) => boolean) => {
  const [, folder, anyDepth, ending = ''] = FOLDER_AND_ENDING.exec(pattern) ?? [];
  if (folder) {
    return (path) =>
      path.startsWith(folder) && path.endsWith(ending) && (!!anyDepth || !path.includes('/', folder.length));
  }
  const picomatch = require('picomatch') as typeof import('picomatch');
  return picomatch(pattern, { dot: true, windows: false });
});
