// Parts for generated experiments. Each ruleset puts its own together in `test/engine/<id>/experiments.ts`.
import fc from 'fast-check';

// PSIDUEL_RUNS=20 runs twenty times as many, after a change to a kernel, the rules or a parser.
const times = Number(process.env.PSIDUEL_RUNS ?? 1);

export const holds = (arbitrary, runs, check) =>
  fc.assert(fc.asyncProperty(arbitrary, check), { seed: 2001, numRuns: runs * times, endOnFailure: true });

export const between = (min, max) => fc.integer({ min, max });

/** A record in which every key may be absent. */
export const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });

export function tactics(modes, most = modes.length) {
  const several = fc.shuffledSubarray(modes, { minLength: 1, maxLength: most });
  const weighted = fc
    .tuple(several, fc.array(fc.constantFrom(1, 2, 3, 0.25, 7), { minLength: most, maxLength: most }))
    .map(([chosen, weights]) => Object.fromEntries(chosen.map((mode, index) => [mode, weights[index]])));
  return fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...modes) },
    { weight: 3, arbitrary: several },
    { weight: 4, arbitrary: weighted },
    { weight: 1, arbitrary: several.map((counter) => ({ counter })) },
    { weight: 1, arbitrary: fc.constant('none') },
  );
}

export function throws(mostDice, sides) {
  return fc.oneof(
    {
      weight: 8,
      arbitrary: fc
        .tuple(between(1, mostDice), fc.constantFrom(...sides), fc.constantFrom('', '', '+2', '-1'))
        .map(([count, faces, bonus]) => `${count}d${faces}${bonus}`),
    },
    { weight: 1, arbitrary: between(0, 5).map(String) },
  );
}

/** A table with some of its rows changed. */
export const someRows = (keys, row) => some(Object.fromEntries(keys.map((key) => [key, row])));

export const settings = {
  seed: between(0, 1000),
  surprise: fc.constantFrom('none', 'a', 'b'),
};
