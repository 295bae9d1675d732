import { GAME_FILE } from '../../engine/game.js';
import type { Files, Opened } from '../input/files.js';
import type { Scalar } from '../input/node.js';
import { InputError } from '../input/problems.js';

/** The file of the game that a path names, by itself or by its folder. */
export function gameFile({ text, place }: Scalar, files?: Files): Opened | undefined {
  const path = text.trim();
  if (path.split(/[\\/]/).at(-1) === GAME_FILE) return files?.open(path, place);
  try {
    return /\.(ya?ml|json)$/i.test(path) ? undefined : files?.open(`${path}/${GAME_FILE}`, place);
  } catch (error) {
    // The path is no folder.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
