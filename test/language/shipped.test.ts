// Each ruleset's own text, and house rules over every name that it offers.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Checker } from '../../src/engine/language/check.js';
import { headingOf } from '../../src/engine/language/program.js';
import { placeOf } from '../../src/engine/language/syntax.js';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { holds } from '../support/arbitraries.js';
import { generated } from '../support/generator.js';
import { runCell } from '../support/run.js';
import { lines, resultOf } from './support.js';

const again = (definition, text) =>
  `${headingOf(definition)}${definition.kind === 'step' ? ':\n ' : ' ='} ${text}`;

/** Not the intervals, which are narrower where the book alone shows that a side cannot attack. */
const valuesOf = ({ metrics, endings }) =>
  Object.entries({ ...metrics, ...endings }).map(([name, estimate]) => [name, estimate?.value]);

describe.each(RULESETS.map((each) => [each.facts.id, each]))('%s', (_, ruleset) => {
  const open = ruleset.text
    .program()
    .definitions.filter((each) => !each.private && ['formula', 'step', 'each', 'duel'].includes(each.kind));
  // A ruleset may have defined a name of its parent again.
  const offered = [...new Map(open.map((each) => [headingOf(each), each])).values()];
  const over = (experiment, ...texts) => ({
    ...experiment,
    rules: {
      ...experiment.rules,
      procedure: [experiment.rules?.procedure ?? [], lines(...texts, '# The end')].flat(),
    },
  });

  test('has no mistake in its own text', () => {
    const checker = new Checker(ruleset.text.program(), ruleset.rules);
    checker.procedure();
    expect(checker.mistakes.map(({ site, message }) => ({ ...placeOf(site), message }))).toEqual([]);
  });

  test('plays the same duels with every name defined again as `usual`', () =>
    holds(fc.nat(), 2, async (seed) => {
      const experiment = await generated(ruleset, seed);
      const wrapped = over(experiment, ...offered.map((each) => again(each, 'usual')));
      const [one, other] = await Promise.all(
        [experiment, wrapped].map((each) => runCell(each, { duels: 200, engine: 'scalar' })),
      );
      expect(valuesOf(other)).toEqual(valuesOf(one));
    }));

  test('plays alike on every engine with a name left to chance, or refuses it with its line', async () => {
    const results = [];
    const named = fc.noBias(fc.constantFrom(...offered));
    await holds(fc.tuple(fc.nat(), named), 2, async ([seed, definition]) => {
      const experiment = await generated(ruleset, seed, { small: true });
      const texts =
        definition.kind === 'step'
          ? ['if d2 = 1: usual', 'usual\n  usual']
          : ['usual + d3 - 2', 'usual != (d4 = 1)'];
      for (const text of texts) results.push(await resultOf(over(experiment, again(definition, text))));
    });
    expect(results).toContain('played');
  });
});
