// Ways to damage a good file a little, which gets further into a parser than random input does.
import fc from 'fast-check';

const WORDS = [
  ...[
    '',
    ' ',
    'all',
    'none',
    'counter',
    'never',
    'roll',
    'weapon',
    'true',
    'null',
    '*',
    '.',
    '..',
    'a.b',
    '0',
  ],
  ...[
    '__proto__',
    'constructor',
    'toString',
    'length',
    'name',
    'file',
    'from',
    'in',
    'case',
    'ruleset',
    'rules',
  ],
  ...['<b>', '=1', '1d0', '100d1000', 'd%', '-0', '1e308', '1e-320', 'NaN', 'Infinity', '50%', '1-2', '9+'],
  ...[
    'dnd3',
    'odnd',
    'darksun',
    'otherspace',
    'ego-whip',
    'mind-blast',
    'thought-shield',
    'winA@0',
    'winA@3',
  ],
  ...[
    'a',
    'b',
    'both',
    'vary',
    'a.0',
    'a.0.count',
    'b.19.at',
    'both.count',
    'a.attack',
    'rules.chart',
    'seed',
  ],
];
const NUMBERS = [0, 1, -1, 2, 0.5, 6, 20, 21, 100, 9999, 10_000, -10_000, 100_000, 2 ** 31, 1e21];

const word = fc.constantFrom(...WORDS);
const scalar = fc.oneof(word, fc.constantFrom(...NUMBERS), fc.constantFrom(...NUMBERS, null, true, false));
const value = fc.oneof(
  { weight: 6, arbitrary: scalar },
  fc.array(scalar, { maxLength: 3 }),
  fc.array(fc.tuple(word, scalar), { maxLength: 2 }).map(Object.fromEntries),
  fc.record(
    { from: scalar, to: scalar, step: scalar },
    { requiredKeys: ['from', 'to'], noNullPrototype: true },
  ),
);

function* placesIn(tree, path = []) {
  if (typeof tree !== 'object' || tree === null) return;
  for (const key of Object.keys(tree)) {
    yield { tree, key, path: [...path, key] };
    yield* placesIn(tree[key], [...path, key]);
  }
}

const put = (tree, key, given) =>
  Object.defineProperty(tree, key, {
    value: structuredClone(given),
    enumerable: true,
    writable: true,
    configurable: true,
  });

const EDITS = [
  ({ tree, key }, given) => put(tree, key, given),
  ({ tree, key }, given) => put(tree, key, given),
  ({ tree, key }) => (Array.isArray(tree) ? tree.splice(Number(key), 1) : delete tree[key]),
  ({ tree, key }, _, name) => Array.isArray(tree) || put(tree, name, tree[key]),
  ({ tree, key }, _, __, other) => put(tree, key, other.tree[other.key]),
  // Any place in the file can also be the path of an axis.
  ({ tree, key, path }, given, _, __, root) => put(root, 'vary', { [path.join('.')]: [tree[key], given] }),
];

/** One of `trees`, with a few values replaced, dropped, renamed or moved. */
export function damagedTrees(trees) {
  const edit = fc.tuple(fc.constantFrom(...EDITS), fc.noBias(fc.nat()), fc.noBias(fc.nat()), value, word);
  return fc
    .tuple(fc.constantFrom(...trees), fc.array(edit, { minLength: 1, maxLength: 2 }))
    .map(([tree, edits]) => {
      const root = structuredClone(tree);
      for (const [change, at, other, given, name] of edits) {
        const places = [...placesIn(root)];
        if (places.length > 0)
          change(places[at % places.length], given, name, places[other % places.length], root);
      }
      return root;
    });
}

const MARKS = [
  ...',;\t\n"\'#&*!|>:{}[]-+−%.d0 9\\\u00a0\ufeff\ud800',
  '\n\n',
  ': ',
  '<<: *a',
  '&a ',
  '---\n',
];

/** One of `texts`, with a few stretches cut, doubled or typed over. */
export function damagedTexts(texts) {
  const edit = fc.tuple(
    fc.noBias(fc.nat()),
    fc.constantFrom(0, 0, 1, 3, 40, -5, -60),
    fc.constantFrom('', ...MARKS, ...WORDS.slice(0, 40)),
  );
  return fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([text, edits]) =>
      edits.reduce((before, [place, cut, typed]) => {
        const at = place % (before.length + 1);
        return before.slice(0, at) + typed + before.slice(Math.max(0, at + cut));
      }, text),
    );
}
