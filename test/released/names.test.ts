// A stored house rule may use any name that release 0.1.0 left free. `names.json` lists those that it did not.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rulesetById } from '../../src/engine/rulesets/index.js';
import { lines, under } from '../language/support.js';
import { exactly } from '../support/run.js';

const TAKEN = JSON.parse(readFileSync('test/released/stored/names.json', 'utf8'));
const USER = { text: '', name: '' };

test.each(Object.keys(TAKEN))('%s takes no name from a stored house rule', (id) => {
  const program = rulesetById(id).text.program();
  const taken = (sort) => program.namesSeenFrom(sort, USER).filter((name) => program.isTaken(sort, name));
  const names = [
    ...taken('values'),
    ...taken('fields').map((name) => `who.${name}`),
    ...program.definitions.flatMap(({ kind, inner, name }) =>
      // A `when` replaces nothing, and so takes no name.
      kind === 'step' && !inner && !name.startsWith('when ') ? `step ${name}` : [],
    ),
  ];
  expect(names.length).toBeGreaterThan(20);
  const released = [...TAKEN[id].split(', '), 'who.abilities', 'who.attacks', 'who.defenses'];
  expect(names.filter((name) => !released.includes(name))).toEqual([]);
});

test('a house rule’s own use of a later name changes nothing of the ruleset’s', async () => {
  const bonus = (formula, ...more) => exactly(under(lines(`dc = usual + ${formula}`, ...more)));
  const plain = await bonus('2');
  expect(plain).not.toEqual(await bonus('0'));
  expect(await bonus('(if canAttack then 0 else 2)', 'canAttack = false')).toEqual(plain);
  expect(await bonus('upTo(1)', 'upTo(x) = x + 1')).toEqual(plain);
  expect(await bonus('inner(1)', 'inner(x) = x + 1')).toEqual(plain);
  expect(await bonus('inner', 'inner = 2')).toEqual(plain);
});
