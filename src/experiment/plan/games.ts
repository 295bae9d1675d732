// A user's own game: its folder is read as a shipped one is, and then checked as the tests check those.
import type { Field, Tree } from '../../engine/fields.js';
import { MODE_TABLES } from '../../engine/fields.js';
import type { Game } from '../../engine/game.js';
import { GROUP_FIELDS } from '../../engine/groups/roster.js';
import { Checker } from '../../engine/language/check.js';
import { ENGINE } from '../../engine/language/program.js';
import { findName } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { rulesetOf } from '../../engine/rulesets/from-game.js';
import { GAMES } from '../../engine/rulesets/index.js';
import { either, nearest, quote, unknownName } from '../../engine/suggest.js';
import { textOf } from '../input/decode.js';
import type { Opened } from '../input/files.js';
import { parentIn, readGame } from '../input/game/game.js';
import type { Node } from '../input/node.js';
import { parseText } from '../input/parse.js';
import { isRequired, Reader } from '../input/reader.js';
import { isFormula, problemOf } from '../input/rule-text.js';
import { childField, defaultOf, isTree, leavesOf, own, valueAt } from '../input/tree.js';
import type { Context } from './context.js';
import { HOUSE_KEYS } from './declared.js';
import { gameFile } from './game-file.js';
import { completeTables } from './house-rules.js';
import { refuseNewer } from './outline.js';

type Complain = (path: string, message: string) => void;

/** Sheet fields of which a game has all or none. */
const TOGETHER = [['attack', 'defense'], Object.keys(GROUP_FIELDS)];

/** Gives `undefined` where it found a mistake, and throws an `InputError` for a file that it cannot read. */
export function ownRuleset(file: Opened, { files, problems }: Context): Ruleset | undefined {
  const reader = new Reader({ rules: {}, problems, files });
  const game = gameIn(file, reader, []);
  if (game === undefined) return undefined;
  const before = problems.count;
  const complain: Complain = (path, message) =>
    reader.complain(
      reader.placeOf(path) ?? { source: file.source },
      path.replace(/^rules\b/, 'tables'),
      message,
    );
  checkFields(game, complain);
  if (problems.count > before) return undefined;
  checkEntries(game.ruleFields, game.rules, 'rules', complain);
  const bare = Object.fromEntries(Object.keys(game.rules).map((key) => [key, {}]));
  const rules = completeTables(rulesetOf({ ...game, rules: bare }), game.rules, complain);
  const ruleset = rulesetOf({ ...game, rules, file: file.source });
  if (problems.count === before) checkText(ruleset, reader, complain);
  return problems.count > before ? undefined : ruleset;
}

/** `chain` has the files that led here. */
function gameIn(file: Opened, reader: Reader, chain: readonly string[]): Game | undefined {
  const root = parseText(textOf(file.bytes, file.source), file.source);
  refuseNewer(root.kind === 'map' ? root.entries : [], reader);
  const parentOf = (node: Node): Game | undefined => {
    if (node.kind !== 'scalar') return reader.expected(node, 'basedOn', 'a ruleset, or a game’s folder');
    const id = findName(node.text, [...GAMES.keys()]);
    if (id !== undefined) return GAMES.get(id);
    const other = gameFile(node, reader.options.files);
    if (other && ![...chain, file.id].includes(other.id)) return gameIn(other, reader, [...chain, file.id]);
    const message = other
      ? `${quote(node.text)} is based on itself`
      : unknownName(node.text, 'a game', [...GAMES.keys()]);
    return reader.complain(node.place, 'basedOn', message);
  };
  const named = parentIn(root);
  const parent = named && parentOf(named);
  if (named && !parent) return undefined;
  // No shipped game's id is a path.
  return readGame(reader, root, `./${file.id.split(/[\\/]/).at(-2) ?? 'game'}`, parent);
}

function checkFields({ ruleFields, combatantFields: { fields }, rules }: Game, complain: Complain): void {
  for (const key of Object.keys(ruleFields.fields).filter((each) => [...HOUSE_KEYS, 'name'].includes(each)))
    complain(`fields.${key}`, 'is a key of every house rule; choose another name');
  for (const key of ['play', 'monster'].filter((each) => each in fields))
    complain(`sheet.${key}`, 'is a field that psiduel adds; choose another name');
  for (const keys of TOGETHER) {
    const [given, lacking] = [true, false].map((has) => keys.filter((key) => key in fields === has));
    if (given?.length && lacking?.length)
      complain(`sheet.${given[0]}`, `needs ${either(lacking, 'and')} beside it`);
  }
  if ('attack' in fields && !MODE_TABLES.every((key) => key in ruleFields.fields))
    complain('sheet.attack', 'needs the tables attacks and defenses under `fields`');
  for (const [key, field] of Object.entries(fields))
    if ('cap' in field && typeof valueAt(rules, field.cap?.split('.') ?? []) !== 'number')
      complain(`sheet.${key}.cap`, 'is not the path of a number in the tables');
}

function checkEntries(field: Field, value: unknown, path: string, complain: Complain): void {
  if (field.kind === 'group') {
    const lacking = Object.entries(field.fields).filter(
      ([key, each]) => isRequired(each) && own(value, key) === undefined,
    );
    if (lacking.length > 0)
      complain(
        path,
        `lacks ${either(
          lacking.map(([key]) => key),
          'and',
        )}`,
      );
  }
  for (const [key, inner] of Object.entries(isTree(value) ? value : {})) {
    const child = childField(field, key);
    if (child && isTree(inner)) checkEntries(child, inner, `${path}.${key}`, complain);
  }
}

function checkText(
  { text, rules, ruleFields, combatantFields }: Ruleset,
  reader: Reader,
  complain: Complain,
): void {
  const program = text.program();
  const lacking = [
    ...['start', 'round', 'finish']
      .filter((name) => !program.stepNamed(name, ENGINE))
      .map((name) => `step ${name}`),
    ...(program.meaningOf('stalemate', ENGINE) ? [] : ['stalemate']),
  ];
  if (lacking.length > 0)
    return void complain(
      'procedure',
      `must define ${either(lacking.map(quote), 'and')}, as \`basedOn: blank\` would`,
    );
  const checker = new Checker(program, rules);
  checker.procedure(text.questions());
  const check = (root: Field, values: Tree, on: 'table' | 'sheet'): void => {
    for (const [path, value] of leavesOf(root, values)) {
      const field = path.split('.').reduce((parent, key) => childField(parent, key) as Field, root);
      if (!isFormula(field, value)) continue;
      const source = reader.texts.all.findLast((each) => each.text === value) ?? { text: value, name: path };
      if (field.formula === 'choice') checker.tactic(source, 'number');
      else checker.entry(source, field, on);
    }
  };
  check(ruleFields, rules, 'table');
  check(combatantFields, defaultOf(combatantFields) as Tree, 'sheet');
  // A game may define what only its experiments use, so a stray counts only if it is like a name of the parent.
  const inherited = program.definitions.flatMap(({ name, site }) => (site.source.parsed ? [name] : []));
  checker.strays(
    program.definitions.filter(
      ({ kind, name, site }) => !site.source.parsed && (kind === 'metric' || nearest(name, inherited)),
    ),
  );
  for (const mistake of checker.mistakes) reader.options.problems.add(problemOf(mistake));
}
