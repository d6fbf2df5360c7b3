import { attempt } from '../errors.ts';
import { parseDataFile, valueAt } from '../formats/data-file.ts';
import { joinPath } from '../repo/paths.ts';
import type { Setting } from './types.ts';
import { type LoadView, perView } from './view.ts';

const parsed = perView((view, file: string) => attempt([], 'note', () => parseDataFile(view.text(file), file)));

/** Undefined where the setting is not made, or its file does not parse. */
export function settingValue(view: LoadView, setting: Setting | undefined, from: string): unknown {
  if (!setting) return undefined;
  const file = joinPath(setting.inStartFolder ? from : '', setting.file);
  return view.isFile(file) ? valueAt(parsed(view, file), setting.key) : undefined;
}
