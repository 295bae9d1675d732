import { existsSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Tree } from '../engine/fields.js';
import { GAME_FILE } from '../engine/game.js';
import { findName, fold } from '../engine/names.js';
import { RULESET_IDS } from '../engine/rulesets/index.js';
import { parseText } from '../experiment/input/parse.js';
import { InputError } from '../experiment/input/problems.js';
import { contextOf } from '../experiment/plan/context.js';
import type { Rulebook } from '../experiment/plan/house-rules.js';
import { rulebookAlone } from '../experiment/plan/rulesets.js';
import type { Scenario } from '../experiment/plan/scenario.js';
import { sheetsIn } from '../experiment/plan/teams.js';
import { DISK, readInputFile } from './files.js';

interface Read {
  readonly rulebook: Rulebook;
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
  /** Of an experiment, its name and the sheet of everyone who fights in it. */
  readonly setting?: { readonly name?: string; readonly sheets: readonly Tree[] };
}

/** A ruleset by its id, or a house-rule file by its path. */
export async function readRulebook(name: string, files = DISK): Promise<Read> {
  const context = contextOf(files);
  const rulebook = await rulebookAlone(name, context);
  return { rulebook, warnings: [...context.warnings], notes: [...context.notes] };
}

/** The same, or the rules that an experiment is played by. */
export async function rulesIn(name: string, files = DISK): Promise<Read> {
  if (!(await isExperiment(name))) return readRulebook(name, files);
  const { plannerOf, refuse } = await import('./experiment.js');
  const { scenarios, warnings, notes, cells, name: title } = await (await plannerOf(name, {}, files))();
  const { rulebook } = scenarios[0] as Scenario;
  if (scenarios.some((each) => !isDeepStrictEqual(each.rulebook.tables, rulebook.tables)))
    refuse(name, 'plays more than one set of rules: name a ruleset or a house-rule file');
  return {
    rulebook: { ...rulebook, files: [name, ...(rulebook.files ?? [])] },
    warnings,
    notes,
    setting: { name: title, sheets: sheetsIn(cells) },
  };
}

/** What cannot be read is left to be reported as a house rule. */
export async function isExperiment(name: string): Promise<boolean> {
  if (findName(name, RULESET_IDS) !== undefined || !existsSync(name) || !statSync(name).isFile())
    return false;
  try {
    const root = parseText(await readInputFile(name), name);
    const keys = root.kind === 'map' ? root.entries.map(({ key }) => fold(key)) : [];
    return !keys.includes('extends') && ['ruleset', 'cases', 'vary'].some((key) => keys.includes(key));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** What a house rule in `folder` writes under `extends` for a file. */
export const linkTo = (file: string, folder: string): string =>
  relative(folder, file)
    .replaceAll('\\', '/')
    .replace(/^(?!\.)/, './');

/** The experiment that `psiduel init` writes in `folder`. */
export async function starterOf(name: string, folder: string): Promise<string> {
  const { ruleset, files } = (await readRulebook(name)).rulebook;
  if (ruleset.starter === '') throw new InputError(`${name} has no \`starter\` in its ${GAME_FILE}.`);
  const link = files && `ruleset: ${JSON.stringify(linkTo(name, folder))}`;
  return link ? ruleset.starter.replace(/^ruleset:.*/m, () => link) : ruleset.starter;
}
