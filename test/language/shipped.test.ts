// Each ruleset's own text, and house rules over every name that it offers.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Checker } from '../../src/engine/language/check.js';
import { parseProcedure } from '../../src/engine/language/parse.js';
import { headingOf, Program } from '../../src/engine/language/program.js';
import { placeOf } from '../../src/engine/language/syntax.js';
import { RULESETS, rulesetById } from '../../src/engine/rulesets/index.js';
import { holds } from '../support/arbitraries.js';
import { generated } from '../support/generator.js';
import { exactly, runCell } from '../support/run.js';
import { lines, resultOf } from './support.js';

const again = (definition, text) =>
  `${headingOf({ ...definition, condition: undefined })}${definition.kind === 'step' ? ':\n ' : ' ='} ${text}`;

/** Not the intervals, which are narrower where the book alone shows that a side cannot attack. */
const valuesOf = ({ metrics, endings }) =>
  Object.entries({ ...metrics, ...endings }).map(([name, estimate]) => [name, estimate?.value]);

/** A text that builds on another says `usual`, and so must follow a fresh copy of that one. */
const textsOf = ({ text: { sources } }) =>
  sources.map(({ text }) => `${text.replace(/^metric .*/gm, '')}\n# The end\n`);

test.each(['odnd', 'adnd1'])('the pasted text of %s plays unlimited points', async (id) => {
  const both = { attack: 'ego-whip', defense: 'mind-blank' };
  const duel = { ruleset: id, maxRounds: 1, both, a: { points: 'unlimited' }, b: { points: 30 } };
  const procedure = textsOf(rulesetById(id));
  expect((await exactly({ ...duel, rules: { procedure } })).damageA).toBeCloseTo(
    (await exactly(duel)).damageA,
    9,
  );
});

describe.each(RULESETS.map((each) => [each.facts.id, each]))('%s', (_, ruleset) => {
  const open = ruleset.text.program().defined.map(({ definition }) => definition);
  // A ruleset may have defined a name of its parent again.
  const offered = [...new Map(open.map((each) => [headingOf({ ...each, inner: false }), each])).values()];
  const over = (experiment, ...texts) => ({
    ...experiment,
    rules: {
      ...experiment.rules,
      procedure: [experiment.rules?.procedure ?? [], lines(...texts, '# The end')].flat(),
    },
  });

  test('has no mistake in its own text', () => {
    const checker = new Checker(ruleset.text.program(), ruleset.rules);
    checker.procedure(ruleset.text.questions());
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

  test('has the same exact answers with all of its text pasted into a house rule', () =>
    holds(fc.nat(), 2, async (seed) => {
      const experiment = await generated(ruleset, seed, { small: true });
      const texts = textsOf(ruleset);
      const pasted = {
        ...experiment,
        rules: { ...experiment.rules, procedure: [...texts, experiment.rules?.procedure ?? []].flat() },
      };
      const [one, other] = await Promise.all(
        [experiment, pasted].map((each) => exactly({ ...each, maxRounds: 2 })),
      );
      const near = Object.entries(one).map(([name, value]) => [name, value && expect.closeTo(value, 9)]);
      expect(other).toEqual(Object.fromEntries(near));
    }));

  test('takes each of its definitions by itself, pasted into a house rule', { tags: 'slow' }, () => {
    const { vocabulary, definitions } = ruleset.text.program();
    const printed = ruleset.text.sources.flatMap(({ text }) =>
      text.replace(/^#.*\n/gm, '').split(/\n(?=\S)(?!\))/),
    );
    const mistakes = printed.flatMap((text) => {
      const pasted = parseProcedure({ text, name: 'pasted', line: 1 });
      const checker = new Checker(
        new Program(vocabulary, [...definitions, ...pasted.definitions]),
        ruleset.rules,
      );
      checker.procedure(ruleset.text.questions());
      checker.strays(pasted.definitions);
      return [...pasted.mistakes, ...checker.mistakes].map(({ message }) => `${text}: ${message}`);
    });
    expect(printed.length).toBeGreaterThanOrEqual(definitions.length);
    expect(mistakes).toEqual([]);
  });

  test('plays alike on every engine with a name left to chance, or refuses it with its line', {
    tags: 'slow',
  }, async () => {
    const resultsOf = async (seed, definition) => {
      const experiment = await generated(ruleset, seed, { small: true });
      const texts =
        definition.kind === 'step'
          ? ['if d2 = 1: usual', 'usual\n  usual']
          : ['usual + d3 - 2', 'usual != (d4 = 1)'];
      return Promise.all(texts.map((text) => resultOf(over(experiment, again(definition, text)))));
    };
    const named = fc.noBias(fc.constantFrom(...offered));
    await holds(fc.tuple(fc.nat(), named), 2, async (drawn) => void (await resultsOf(...drawn)));
    // Many names are words or checks, which chance cannot touch. A round can always be left to it.
    const round = offered.find(({ kind, name }) => kind === 'step' && name === 'round');
    expect(await resultsOf(1, round)).toContain('played');
  });
});
