// What `ruleset` names: a ruleset, a game's folder, or a house-rule file that extends either.
import { GAME_FILE } from '../../engine/game.js';
import { findName, fold } from '../../engine/names.js';
import { RULESET_IDS, RULESETS, rulesetById } from '../../engine/rulesets/index.js';
import { either, quote, unknownName } from '../../engine/suggest.js';
import { decodeText, textOf } from '../input/decode.js';
import { gathering } from '../input/files.js';
import type { Node, Scalar } from '../input/node.js';
import { nodeOf } from '../input/node.js';
import { parseText } from '../input/parse.js';
import type { Place } from '../input/problems.js';
import { InputError } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import { Texts } from '../input/rule-text.js';
import type { Context } from './context.js';
import { gameFile } from './game-file.js';
import type { Rulebook } from './house-rules.js';
import { applyHouseRule, completeTables, rulebookOf } from './house-rules.js';
import type { Outline, Part } from './outline.js';
import { refuseNewer } from './outline.js';
import { RuleChecks } from './rule-checks.js';
import { isRulesetAxis } from './scenario.js';

/** A ruleset as a case names it. */
export interface Named {
  readonly rulebook: Rulebook;
  /** Its value on the axis `ruleset`, and how many axes come before that one, if there is such an axis. */
  readonly axis?: { readonly value: string; readonly position: number };
}

/** The keys of a house-rule file that are not rules. */
export const FILE_KEYS = ['extends', 'format', 'description', 'tunedFrom', '$schema'];
const LONGEST_CHAIN = 50;

/** Rules with no experiment, whose rule text is checked here since no cell will. Throws an `InputError`. */
export async function rulebookAlone(name: string, context: Context): Promise<Rulebook> {
  const { problems, warnings } = context;
  const rulebook = await rulebookNamed(nodeOf(name, { source: '' }), '', context);
  const warn = (message: string): unknown => warnings.add(message);
  if (rulebook) new RuleChecks(problems, warn, () => ({ source: name })).isSound(rulebook);
  problems.throwIfAny();
  return rulebook as Rulebook;
}

/** Whether a ruleset's name is also that of a house-rule file, other than one that led here. */
function isFileToo({ text, place }: Scalar, { files }: Context, chain: readonly string[]): boolean {
  try {
    const file = files.open(text.trim(), place);
    return file !== undefined && !chain.includes(file.id) && /\bextends\W*:/i.test(decodeText(file.bytes));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** `chain` has the files that led here. Gives `undefined` where it found a mistake. */
async function rulebookNamed(
  node: Node,
  field: string,
  context: Context,
  chain: readonly string[] = [],
): Promise<Rulebook | undefined> {
  const { files, problems } = context;
  const reader = new Reader({ rules: {}, problems });
  if (node.kind !== 'scalar')
    return reader.expected(node, field, `${RULESET_IDS.join(', ')}, or a house-rule file`);
  const id = findName(node.text, RULESET_IDS);
  if (id !== undefined && isFileToo(node, context, chain))
    return reader.complain(
      node.place,
      field,
      `${quote(node.text)} is both a ruleset and a house-rule file. Write \`./${node.text}\` for the file, or rename the file to use the ruleset`,
    );
  const game = await gathering(problems, async () => gameFile(node, files));
  // Files that are held by name are in no folder.
  if (id !== undefined && game && game.source !== GAME_FILE)
    return reader.complain(
      node.place,
      field,
      `${quote(node.text)} is both a ruleset and a game’s folder. Write \`./${node.text}\` for the folder, or rename the folder to use the ruleset`,
    );
  if (id !== undefined) return rulebookOf(rulesetById(id));

  return gathering(problems, async () => {
    if (game) return (await import('./games.js')).ownRulebook(game, context);
    const file = files.open(node.text.trim(), node.place);
    if (file === undefined) {
      const message = /[./\\]/.test(node.text)
        ? `there is no file ${quote(files.resolve(node.text, node.place))}`
        : unknownName(node.text, 'a ruleset', RULESET_IDS);
      return reader.complain(node.place, field, message);
    }
    if (chain.includes(file.id))
      return reader.complain(node.place, field, `${quote(node.text)} extends itself`);
    if (chain.length === LONGEST_CHAIN)
      return reader.complain(node.place, field, `more than ${LONGEST_CHAIN} house rules extend one another`);

    const root = parseText(textOf(file.bytes, file.source), file.source);
    const entries = root.kind === 'map' ? root.entries : [];
    refuseNewer(entries, reader);
    const [parent, again] = entries.filter(({ key }) => fold(key) === 'extends');
    if (again !== undefined) reader.complain(again.place, 'extends', 'is given twice');
    if (parent === undefined)
      return reader.complain(
        root.place,
        'extends',
        `is missing: a house-rule file names what it changes, such as \`extends: ${RULESET_IDS[0]}\``,
      );
    const base = await rulebookNamed(parent.value, 'extends', context, [...chain, file.id]);
    if (base === undefined) return undefined;

    const before = problems.count;
    const own = new Reader({ rules: base.tables, problems, files, texts: new Texts(base.texts) });
    const tables = entries.filter(({ key }) => findName(key, FILE_KEYS) === undefined);
    const { name } = await applyHouseRule(
      { kind: 'map', place: root.place, entries: tables },
      base.ruleset,
      own,
      context,
    );
    if (problems.count > before) return undefined;
    const complete = completeTables(base.ruleset, own.options.rules, (path, message) =>
      reader.complain(own.placeOf(path) ?? root.place, path, message),
    );
    const tunedFrom = entries
      .filter(({ key }) => findName(key, ['tunedFrom']))
      .flatMap(({ value }) => reader.entriesOf(value, 'tunedFrom'))
      .flatMap(({ key, value }) => (value.kind === 'scalar' ? [[key, value.text] as const] : []));
    if (problems.count > before) return undefined;
    return {
      ...rulebookOf(base.ruleset, complete, name ?? file.source.replace(/^.*[\\/]|\.\w+$/g, ''), own.texts),
      tunedFrom: new Map([...(base.tunedFrom ?? []), ...tunedFrom]),
      files: [file.source, ...(base.files ?? [])],
    };
  });
}

/** The rulesets that a case is played under: one, unless `ruleset` is varied. */
export async function rulesetsOf(
  { top, overrides }: Outline,
  part: Part,
  context: Context,
): Promise<Named[]> {
  const reader = new Reader({ rules: {}, problems: context.problems });
  const parts = [...new Set([top, part, ...overrides])];
  const vary = parts.flatMap((each) => each.vary);
  const varied = vary.findLast(isRulesetAxis)?.value;
  const pinned = overrides.findLast(({ ruleset }) => ruleset)?.ruleset;
  if (varied === undefined) {
    const node = parts.findLast(({ ruleset }) => ruleset)?.ruleset;
    const rulebook = node
      ? await rulebookNamed(node, 'ruleset', context)
      : reader.complain(part.place, 'ruleset', `is missing: name ${either(RULESET_IDS)}`);
    return rulebook ? [{ rulebook }] : [];
  }

  const position = vary.findIndex(isRulesetAxis);
  const seen = new Map<string, Place>();
  const named: Named[] = [];
  for (const node of valuesOf(pinned ?? varied)) {
    const rulebook = await rulebookNamed(node, 'ruleset', context);
    if (rulebook === undefined || node.kind !== 'scalar') continue;
    const value = findName(node.text, RULESET_IDS) ?? node.text;
    if (!reader.isRepeated(seen, value, node.place, `ruleset = ${value}`))
      named.push({ rulebook, axis: { value, position } });
  }
  return named;
}

/** `all` is the rulesets that can be won as they stand. */
function valuesOf(node: Node): readonly Node[] {
  if (node.kind === 'scalar' && findName(node.text, ['all']))
    return RULESETS.filter(({ facts }) => facts.ways.length > 0).map(({ facts }) =>
      nodeOf(facts.id, node.place),
    );
  return node.kind === 'list' && node.items.length > 0 ? node.items : [node];
}
