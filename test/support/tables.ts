import { filesIn } from '../../src/experiment/input/files.js';
import { contextOf } from '../../src/experiment/plan/context.js';
import { rulebookAlone } from '../../src/experiment/plan/rulesets.js';

export const changesIn = ({ changes }) => Object.fromEntries(changes.map(({ path, to }) => [path, to]));

/** Loads one table, named as `dnd3.chart`. Gives what it changed, by paths within it, and what was said. */
export async function loadTable(name, content, options = {}) {
  const [ruleset, key] = name.split('.');
  const { file = 'table' } = options;
  const house = JSON.stringify({ extends: ruleset, [key]: { ...options, file } });
  const context = contextOf(
    filesIn(
      new Map([
        ['house.json', house],
        [file, content],
      ]),
    ),
  );
  const rulebook = await rulebookAlone('house.json', context);
  return {
    changes: Object.fromEntries(rulebook.changes.map(({ path, to }) => [path.slice(key.length + 1), to])),
    warnings: [...context.warnings],
    notes: [...context.notes],
  };
}
