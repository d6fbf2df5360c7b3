import { CONFIG_FILE } from '../../config/file-names.ts';
import { nameOf } from '../../repo/paths.ts';
import { once } from '../../util.ts';
import { VENDORS } from '../../vendors/index.ts';

const names = once(() => {
  const ofVendors = VENDORS.flatMap(({ homes, artifacts }) => [
    ...homes.map(({ path }) => path),
    ...Object.keys(artifacts?.filenames ?? {}),
  ]);
  return new Set([CONFIG_FILE, ...ofVendors].map((path) => nameOf(path).toLowerCase()));
});

/** Facts never rest on these, or writing a context file would change what the next run writes. */
export const isAssistantFile = (path: string): boolean =>
  names().has(nameOf(path).toLowerCase()) || /(^|\/)\.(?!github\/[^/]+$)[^/]+\//.test(path);
