// Any text gives a message or a program, and any program plays alike on every engine.
import { spawn } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFormula, parseProcedure } from '../../src/engine/language/parse.js';
import { RuleError } from '../../src/engine/language/syntax.js';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { between, holds } from '../support/arbitraries.js';
import { CLI, DUEL, finished, workspace } from '../support/cli.js';
import { generated } from '../support/generator.js';
import { ATOMS, DECLARED, FORMS, PLACES } from './generated/pieces.js';
import { lines, resultOf, under } from './support.js';

const TOKENS = [
  ...'step each the duel has metric private let if then else for in where by at once choose count say do nothing'.split(
    ' ',
  ),
  ...'wins is beaten loses and or not no one none true usual address d d6 2d6 d% 0 7 99999999999 hit dc who'.split(
    ' ',
  ),
  ...'+ - * / = += != < >= ( ) [ ] { } . , : # " "x" "{round}" \\ ` $ − é 🎲 \u0000 \ud800'.split(' '),
  ...['\n', '\n  ', '\n    ', '\n\t', '\r\n', ':\n  ', ' ', ...ATOMS],
];
const token = fc.constantFrom(...TOKENS);
const soup = fc.array(token, { maxLength: 40, size: 'max' }).map((tokens) => tokens.join(' '));

const mutated = (texts) =>
  fc
    .tuple(
      fc.constantFrom(...texts),
      fc.array(fc.tuple(fc.noBias(fc.nat()), between(0, 2), fc.option(token)), { maxLength: 2 }),
    )
    .map(([text, edits]) => {
      const parts = text.match(/\w+|\s+|./gu);
      for (const [at, gone, added] of edits) parts.splice(at % (parts.length + 1), gone, added ?? '');
      return parts.join('');
    });

const paragraphsOf = ({ text }) =>
  text.sources.flatMap((source) =>
    source.text
      .replace(/^#.*\n/gm, '')
      .split(/\n\n+/)
      .filter((each) => each.trim()),
  );

test('the parser gives definitions, or mistakes that lie within the text', () =>
  holds(
    fc.oneof(soup, mutated(RULESETS.flatMap(paragraphsOf)), fc.string({ unit: 'binary' })),
    800,
    (text) => {
      const source = { text, name: 'fuzz', line: 1 };
      const mistakes = [...parseProcedure(source).mistakes];
      try {
        parseFormula(source);
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        mistakes.push(error);
      }
      for (const { site, message } of mistakes) {
        expect(site.from >= 0 && site.from <= site.to && site.to <= text.length).toBe(true);
        expect(message).toMatch(/^[^\n]{10,200}$/);
      }
    },
  ));

test.each(RULESETS.map((ruleset) => [ruleset.facts.id, ruleset]))(
  'the text of %s, changed a little, is refused with its line or plays',
  { tags: 'slow' },
  async (_, ruleset) => {
    const open = paragraphsOf(ruleset).filter((text) => !/^(private|address)/m.test(text));
    const results = new Set();
    await holds(fc.tuple(fc.nat(), mutated(open)), 6, async ([seed, text]) => {
      const experiment = await generated(ruleset, seed, { small: true, byTheBook: true });
      results.add(await resultOf({ ...experiment, rules: under(text).rules }));
    });
    expect(results).toContain('refused');
  },
);

test('a value of any kind, in any place, is refused with its line or plays', { tags: 'slow' }, async () => {
  // Half are of the commonest kinds, so that more gets past the checker.
  const atom = fc.noBias(
    fc.oneof(fc.constantFrom(...ATOMS), fc.constantFrom('2', 'a.level', 'a.psionic', 'b')),
  );
  const fill = (form, ...values) => form.replace(/[XY]/g, (slot) => values['XY'.indexOf(slot)]);
  const formula = fc.oneof(
    atom,
    fc.tuple(fc.constantFrom(...FORMS), atom, atom).map((parts) => fill(...parts)),
  );
  const results = [];
  await holds(fc.tuple(fc.constantFrom(...PLACES), formula, atom), 120, async (parts) => {
    results.push(await resultOf(under(fill(...parts), { rules: DECLARED })));
  });
  expect(results.filter((result) => result === 'played').length).toBeGreaterThan(8);
});

describe('a text past the limits', () => {
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const doubling = (count, make, ...ends) =>
    lines(...times(count, (index) => make(`f${index}`, `f${index + 1}`)), ...ends);
  const nested = (count, line) =>
    lines(
      'step hit:',
      ...times(count, (depth) => ' '.repeat(depth + 1) + line(depth)),
      `${' '.repeat(count + 1)}usual`,
    );

  test.each(
    Object.entries({
      length: `dc = usual # ${'x'.repeat(50_000)}`,
      brackets: `dc = ${'('.repeat(20_000)}1${')'.repeat(20_000)}`,
      'open brackets': `dc = ${'('.repeat(45_000)}`,
      signs: `dc = ${'- '.repeat(20_000)}1`,
      'a sum': `dc = 1${'+1'.repeat(20_000)}`,
      fields: `dc = a${'.b'.repeat(20_000)}`,
      choices: `dc = ${'if true then 1 else '.repeat(2000)}1`,
      'ifs on one line': `step hit: ${'if true: '.repeat(5000)}usual`,
      'else ifs': lines('step hit:', '  if false: usual', ...times(1500, () => '  else if false: usual')),
      indents: nested(200, () => 'if true:'),
      'loops in loops': nested(40, (depth) => `for each w${depth}:`),
      'loops in a question': `dc = total(1${times(3000, () => ' for w in order').join('')})`,
      'questions in questions': `dc = ${'total('.repeat(40)}w.points${' for w in everyone)'.repeat(40)}`,
      'a chain of formulas': doubling(2000, (one, next) => `${one} = ${next}`, 'f2000 = 1', 'dc = f0'),
      'a chain of deep formulas': doubling(
        95,
        (one, next) => `${one} = ${'-('.repeat(48)}${next}${')'.repeat(48)}`,
        'f95 = f0',
        'dc = f0',
      ),
      'formulas that double': doubling(
        60,
        (one, next) => `${one} = ${next} + ${next}`,
        'f60 = d6',
        'dc = f0',
      ),
      'arguments that double': doubling(
        60,
        (one, next) => `${one}(x) = ${next}(x + x * x)`,
        'f60(x) = x',
        'dc = f0(d6)',
      ),
      'steps that double': doubling(
        60,
        (one, next) => `step ${one}:\n  ${next}\n  ${next}`,
        'step f60: a.points += 1',
        'step hit: f0',
      ),
      'sentences that double': doubling(
        60,
        (one, next) => `${one} = "{${next}}{${next}}"`,
        'f60 = "{round}"',
        'step hit: say f0',
      ),
    }),
  )('is refused: %s', async (_, text) => {
    expect(await resultOf(under(text))).toBe('refused');
  });

  test('is refused where the parser has little stack, too', async () => {
    const rules = { procedure: `dc = ${'('.repeat(45_000)}` };
    const file = workspace({ 'deep.json': { ...DUEL, rules } }).path('deep.json');
    const { status, stderr } = await finished(
      spawn(process.execPath, ['--stack-size=300', CLI, 'run', file]),
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('more than 100 deep')]);
  });

  test.each(
    Object.entries({
      'a long chain of deep formulas': doubling(
        80,
        (one, next) => `${one} = ${'-('.repeat(48)}${next}${')'.repeat(48)}`,
        'f80 = d6',
        'dc = f0',
      ),
      'first values that double': doubling(
        60,
        (one, next) => `each has ${one} = me.${next} * me.${next}`,
        'each has f60 = d2',
        'dc = a.f0',
      ),
      'many arguments': `dc = max(d6${',d6'.repeat(3000)})`,
      'many lines': lines('step hit:', ...times(500, () => '  a.points += round')),
      'a long line of spaces': `dc = usual ${' '.repeat(49_000)} 2`,
      'many comments': `${'#\n'.repeat(24_000)}dc = usual`,
    }),
  )('or near them is refused or plays: %s', async (_, text) => {
    expect(['refused', 'played']).toContain(await resultOf(under(text)));
  });
});
