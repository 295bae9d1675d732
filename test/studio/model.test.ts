import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { asOpened } from '../../src/studio/jobs/baseline.js';
import { liveResults } from '../../src/studio/jobs/live.js';
import { MOST_CELLS } from '../../src/studio/jobs/plans.js';
import { edited, parsed } from '../../src/studio/model/document.js';
import {
  draftOf,
  isOutdated,
  loadDraft,
  storeDraft,
  studiesBack,
  withStep,
} from '../../src/studio/model/drafts.js';
import { shelvesOf } from '../../src/studio/model/library.js';
import { openLink, toLink } from '../../src/studio/model/link.js';
import { removeMember } from '../../src/studio/model/members.js';
import { addMode, removeMode } from '../../src/studio/model/modes.js';
import { opened } from '../../src/studio/model/open.js';
import { savedExperiment, savedHouseRule } from '../../src/studio/model/save.js';
import { firstPart, ruleEdits, scopeOf } from '../../src/studio/model/scope.js';
import { inside, planOf, studyOf, topOf, valueIn, withEdits } from '../../src/studio/model/study.js';
import { fromAxisText, read, written } from '../../src/studio/model/values.js';
import { viewOf } from '../../src/studio/model/view.js';
import { areLike, stored } from '../released/kept.js';
import { DUEL } from '../support/cli.js';

const EXAMPLES = readdirSync('experiments', { recursive: true })
  .filter((path) => /\.(yaml|rules|csv)$/.test(path))
  .map((path) => ({ path: path.replaceAll('\\', '/'), text: readFileSync(`experiments/${path}`, 'utf8') }));
const STARTS = shelvesOf(EXAMPLES).flatMap(({ starts }) => starts.map(({ title, open }) => [title, open()]));
const PLAIN = studyOf(JSON.stringify(DUEL));
const picked = (files) => Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);

describe('an edit of a document', () => {
  test.each([
    ['a: 1 # one\nb: 2\n', ['a'], 5, 'a: 5 # one\nb: 2\n'],
    ['max_rounds: 1\n', ['maxRounds'], 5, 'max_rounds: 5\n'],
    ['a: { n: 1,000, m: 2 }\n', ['a', 'n'], 5, 'a: { n: 5, m: 2 }\n'],
    ['a: { n: 1,000 }\n', ['a', 'm'], 2, 'a: { n: 1,000, m: 2 }\n'],
    ['a: &x { n: 1 }\nb: *x\n', ['b', 'n'], 2, 'a: &x { n: 1 }\nb: { n: 2 }\n'],
    ['a: &x { n: 1 }\nb: *x\n', ['a', 'n'], 2, 'a: &x { n: 2 }\nb: { n: 1 }\n'],
    ['a: &x 1\nb: [*x, 3]\nc: &y 4\nd: *y\n', ['a'], undefined, 'b: [1, 3]\nc: &y 4\nd: *y\n'],
    [
      'a: &x { n: 1, m: 2 }\nb: { <<: *x, k: 3 }\n',
      ['b', 'n'],
      undefined,
      'a: &x { n: 1, m: 2 }\nb: { m: 2, k: 3 }\n',
    ],
    [
      'a: &x { n: 1, m: 2 }\nb:\n  <<: *x\n  n: 3\n',
      ['b', 'n'],
      undefined,
      'a: &x { n: 1, m: 2 }\nb:\n  m: 2\n',
    ],
    ['a: &x { n: 1, m: 2 }\nb:\n  <<: *x\n', ['a', 'n'], 5, 'a: &x { n: 5, m: 2 }\nb:\n  n: 1\n  m: 2\n'],
    ['a: &x { n: 1, m: 2 }\nb:\n  <<: *x\n', ['b', 'n'], 5, 'a: &x { n: 1, m: 2 }\nb:\n  <<: *x\n  n: 5\n'],
    ['r:\n  c: { x: 1 }\n# end\nz: 1\n', ['r', 'c', 'x'], undefined, '# end\nz: 1\n'],
    ['v:\n  a: 1\n  # b: 2\n', ['p'], 'x\ny\n', 'v:\n  a: 1\n  # b: 2\np: |\n  x\n  y\n'],
    ['p: x\n  # why\n', ['p'], 'x\ny\n', 'p: |\n  x\n  y\n# why\n'],
    ['p: x # why\n', ['p'], 'a\nb\n', 'p: | # why\n  a\n  b\n'],
    ['{\n  // why\n  "expect": [1]\n}', ['a'], 'b', '{\n  // why\n  "expect": [1],\n  "a": "b"\n}'],
  ])('touches only its value in %j', (text, path, value, after) =>
    expect(edited(text, path, value)).toBe(after),
  );

  test('gives the value that was set, and keeps every other, in any bundled file', { tags: 'slow' }, () => {
    const pathsIn = (value) =>
      typeof value === 'object' && value !== null
        ? [
            [Array.isArray(value) ? String(value.length) : 'fresh'],
            ...Object.keys(value).flatMap((key) => [
              [key],
              ...pathsIn(value[key]).map((rest) => [key, ...rest]),
            ]),
          ]
        : [];
    const tied =
      'a: &x\n  n: &n 1\n  l: &l [p, *n]\nb: &y { <<: *x, m: *l }\nc:\n  <<: [*y, { z: 1 }]\n  n: 2\nd:\n  - *x\n  - <<: *y\n';
    const texts = STARTS.flatMap(([, { files }]) => Object.values(files)).filter(
      (text) => pathsIn(parsed(text)?.value).length > 0,
    );
    const values = [
      undefined,
      null,
      7,
      '',
      '+4',
      'max(1, x)',
      'a: b # c',
      '[x,',
      'x = 1\n  y\n',
      ['p', 'q if a, b'],
      { k: { l: 1 } },
    ];
    const property = fc.property(
      fc.oneof(fc.constantFrom(...texts), fc.constant(tied)),
      fc.nat(),
      fc.constantFrom(...values),
      (text, pick, value) => {
        const before = parsed(text).value;
        const paths = pathsIn(before);
        const path = paths[pick % paths.length];
        const after = parsed(edited(text, path, value, path.length)).value;
        expect(after).toEqual(written(before, path, value));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 800 });
  });
});

test.each(STARTS)('%s is opened, edited, saved and opened again with nothing lost', async (_, study) => {
  const scope = await scopeOf(study, firstPart(study));
  const after = withEdits(study, [
    ...ruleEdits(study, scope, [[['name'], 'Mine']]),
    [inside(topOf(study), 'seed'), 77],
  ]);
  const [name, content] = savedExperiment(after);
  const { study: again } = await opened(picked({ [name]: content }), PLAIN);
  expect(Object.values(again.files)).toEqual(Object.values(after.files));
  const lines = Object.values(again.files).join('\n').split('\n');
  const lost = Object.values(study.files).flatMap((text) =>
    text.split('\n').filter((line) => !lines.includes(line)),
  );
  expect(lost.filter((line) => !/^seed:|name:|rules:/.test(line))).toEqual([]);
  expect((await scopeOf(again, firstPart(again))).name).toBe('Mine');
  const size = await new Promise((resolve, reject) => {
    const controller = new AbortController();
    const onSize = (cells) => resolve(cells) ?? controller.abort();
    planOf(again, { onSize, signal: controller.signal }).catch(reject);
  });
  expect(size).toBeGreaterThan(0);
  expect(size).toBeLessThanOrEqual(MOST_CELLS);
});

test.each(
  STARTS.filter(([, { main, files }]) => main === 'experiment.yaml' && /attack: all/.test(files[main])),
)('in %s a mode is added, played and removed', async (_, study) => {
  const scope = await scopeOf(study, 0);
  const [first] = Object.keys(scope.tables.attacks);
  const attacks = async (each) => new Set((await planOf(each)).cells.map(({ axes }) => axes['a.attack']));
  const added = withEdits(study, addMode(study, scope, 'attacks', 'Brain Lock', first));
  expect(await attacks(added)).toContain('brain-lock');
  const removed = withEdits(added, removeMode(added, await scopeOf(added, 0), 'attacks', first));
  expect(await attacks(removed)).not.toContain(first);
});

test('a house rule that removes a mode opens, plays and is saved as it was', async () => {
  const house = '# Mine\nextends: dnd3\nattacks: { ego-whip: null }\n';
  const { study } = await opened(picked({ 'house.yaml': house }), PLAIN);
  expect((await planOf(study)).cells[0].sides[1].attack).toBe('none');
  expect(savedHouseRule(study, await scopeOf(study, 0))).toEqual(['house.yaml', house]);
});

test('a table in a file is written out when one of its entries is edited', async () => {
  const files = {
    'house.yaml': 'extends: dnd3\nattacks: costs.md\n',
    'costs.md': '| Mode | Cost |\n|-|-|\n| Ego Whip | 8 |',
  };
  const { study } = await opened(picked(files), PLAIN);
  const after = withEdits(
    study,
    ruleEdits(study, await scopeOf(study, 0), [[['attacks', 'mind-blast', 'cost'], 2]]),
  );
  const { attacks } = (await planOf(after)).cells[0].rulebook.tables;
  expect([attacks['ego-whip'].cost, attacks['mind-blast'].cost]).toEqual([8, 2]);
});

test('a file with a mistake opens as it is', async () => {
  for (const text of ['ruleset: dnd3\nrules: { chart: { ego-whip: { empty-mind: lots } } }', 'a: [1'])
    expect((await opened(picked({ 'mine.yaml': text }), PLAIN)).study).toEqual(studyOf(text, 'mine.yaml'));
});

test('an experiment takes the house rule that was opened before it, and files that are left out are named', async () => {
  const house = 'extends: dnd3\nattacks: { ego-whip: { cost: 1 } }';
  const { study: first } = await opened(picked({ 'mine.yaml': house }), PLAIN);
  const { study, notes } = await opened(
    picked({ 'mine.yaml': 'ruleset: ../rules/mine.yaml', 'x.csv': 'x' }),
    first,
  );
  expect(study.files).toEqual({ 'study-of-mine.yaml': 'ruleset: ../rules/mine.yaml', 'mine.yaml': house });
  expect(notes.join(' ')).toMatch(/takes mine.yaml from the study that was open.*Left out.*x.csv/);
});

test('two files of one name are refused, since one would be played for both', async () => {
  const files = {
    'study.yaml': 'vary: { ruleset: [old/x.yaml, new/x.yaml] }',
    'old/x.yaml': 'extends: dnd3',
    'new/x.yaml': 'extends: odnd',
  };
  const zip = zipSync(Object.fromEntries(picked(files)));
  await expect(opened([['all.zip', zip]], PLAIN)).rejects.toThrow(
    'old/x.yaml and new/x.yaml have the same name',
  );
});

test('a case is compared with the one that it was, and a guess is told', () => {
  const cases = (...all) => studyOf(JSON.stringify({ ruleset: 'dnd3', cases: all }));
  const before = cases({ rules: { x: 1 } }, { name: 'Two', rules: { x: 2, y: 2 } }, { rules: { x: 3 } });
  const now = cases({ rules: { x: 3 } }, { name: 'New' }, { name: 'Other', rules: { x: 5, y: 2 } });
  const { study, notes } = asOpened(now, before);
  expect(valueIn(study, topOf(study)).cases.map(({ rules }) => rules)).toEqual([
    { x: 3 },
    undefined,
    { x: 2, y: 2 },
  ]);
  expect(notes).toEqual(['“Other” is compared with “Two”, the case that was most like it.']);
  expect(() => asOpened(now, studyOf('rules: ['))).toThrow('could not be read');
});

test.each([
  ['800, 1,000, 1,500', [800, '1,000', '1,500']],
  ['800,1,000,1,500', [800, '1,000', '1,500']],
  ['12,500', '12,500'],
  ['50,100,150', [50, 100, 150]],
  ['3,6,9', [3, 6, 9]],
  ['0,5, 1,5', ['0,5', '1,5']],
  ['1,000 to 2,500 by 500', { from: 1000, to: 2500, step: 500 }],
])('the axis %s is split only between its values', (text, values) =>
  expect(fromAxisText(text, true)).toEqual(values),
);

test('the last study without mistakes outlasts the steps that are kept', () => {
  let draft = draftOf({ study: PLAIN, opened: PLAIN, view: viewOf({}) });
  for (let seed = 0; seed < 250; seed++)
    draft = withStep(draft, studyOf(`sede: ${seed}`), undefined, { study: PLAIN, since: 0 });
  expect(studiesBack(draft.steps).at(-1)).toBe(PLAIN);
});

test('axes and cases go on naming the same members when one is removed', () => {
  const study = studyOf(
    'a: [{ n: 0 }, { n: 1 }]\nvary: { a.0.level: [1], a.1.level: [2] }\ncases: [{ a: { 1: { hp: 3 } } }]',
  );
  const { edits, word } = removeMember(study, topOf(study), 'a', 0);
  const after = withEdits(study, edits);
  expect(word).toBe('With that member went the axis of A1’s level.');
  expect(valueIn(after, topOf(after))).toEqual({
    a: [{ n: 1 }],
    vary: { 'a.0.level': [2] },
    cases: [{ a: { 0: { hp: 3 } } }],
  });
});

describe('a link', () => {
  const linkTo = (text) => `#1.${deflateSync(text).toString('base64url')}`;
  const good = toLink({ study: PLAIN, opened: PLAIN, view: viewOf({}) });
  test.each([
    ['cut short', good.slice(0, -9), /damaged/],
    [
      'with a wrong letter',
      `${good.slice(0, -4)}${good.at(-4) === 'A' ? 'B' : 'A'}${good.slice(-3)}`,
      /damaged/,
    ],
    ['of no ruleset', linkTo('{"experiment":{"ruleset":"dnd9"}}'), /damaged/],
    ['that unpacks to 50 MB', linkTo(' '.repeat(5e7)), /too large/],
    ['of a newer format', '#3.abc', /newer/],
  ])('%s gets a message', (_, link, message) => expect(openLink(link)).rejects.toThrow(message));

  test('of release 0.1.0 keeps its goals, and plays the same duels', async () => {
    const { link, linked, winA } = stored('studio.json');
    const { study, opened: first } = await openLink(link);
    expect(read(valueIn(study, topOf(study)), ['baseline'])).toEqual(linked.kept.baseline);
    let last = null;
    for await (const live of liveResults({ study, opened: first }, { runner: THIS_THREAD })) last = live;
    expect(
      areLike(
        last.results.cells.map(({ metrics }) => metrics.winA.value),
        winA,
      ),
    ).toBe(true);
  });
});

test('short of room a draft keeps fewer steps, and another tab’s edit is noticed', () => {
  const items = new Map();
  const setItem = (key, value) => {
    if (value.length > 3000) throw new Error('Full');
    items.set(key, value);
  };
  vi.stubGlobal('localStorage', { getItem: (key) => items.get(key) ?? null, setItem });
  onTestFinished(() => vi.unstubAllGlobals());
  let draft = { ...draftOf({ study: PLAIN, opened: PLAIN, view: viewOf({}) }), storedAt: 5 };
  for (let seed = 0; seed < 60; seed++) draft = withStep(draft, studyOf(`seed: ${seed}`));
  expect(storeDraft(draft)).toBe(true);
  const { steps, now } = loadDraft(draft.id);
  expect([steps.length, steps[now].study]).toEqual([21, studyOf('seed: 59')]);
  expect([isOutdated(draft), isOutdated({ ...draft, storedAt: 4 })]).toEqual([false, true]);
});
