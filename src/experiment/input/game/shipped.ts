// For the build: a shipped game as JSON, with its rule text parsed. Parsing would add half to a short run's time.
import type { Game } from '../../../engine/game.js';
import { GAME_FILE } from '../../../engine/game.js';
import { parseFormula, parseProcedure } from '../../../engine/language/parse.js';
import { pack } from '../../../engine/language/shipped.js';
import type { Source } from '../../../engine/language/syntax.js';
import type { Files, Opened } from '../files.js';
import { parseText } from '../parse.js';
import { Problems } from '../problems.js';
import { Reader } from '../reader.js';
import { parentIn, readGame } from './game.js';

/** `read` gives the text of a file of a game's folder. Throws an `InputError`. */
export function shippedGame(id: string, read: (id: string, name: string) => string): Game {
  const resolve = (name: string): string => `${id}’s ${name}`;
  const open = (name: string): Opened => ({
    source: resolve(name),
    id: name,
    bytes: new TextEncoder().encode(read(id, name)),
  });
  const files: Files = { resolve, open };
  const problems = new Problems();
  const root = parseText(read(id, GAME_FILE), resolve(GAME_FILE));
  const named = parentIn(root);
  const parent = named?.kind === 'scalar' ? shippedGame(named.text, read) : undefined;
  const game = readGame(new Reader({ rules: {}, problems, files }), root, id, parent) as Game;
  problems.throwIfAny();

  const formula = (source: Source): Source => ({ ...source, parsed: pack(parseFormula(source)) });
  return {
    ...game,
    procedure: game.procedure.map((source) => ({
      ...source,
      parsed: pack(parseProcedure(source).definitions),
    })),
    checks: game.checks.map((each) => ({
      ...each,
      that: formula(each.that),
      otherwise: formula(each.otherwise),
    })),
    unmarked: game.unmarked.map((each) => ({ ...each, when: formula(each.when) })),
  };
}
