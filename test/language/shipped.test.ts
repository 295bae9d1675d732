import { describe, expect, test } from 'vitest';
import { Checker } from '../../src/engine/language/check.js';
import { placeOf } from '../../src/engine/language/syntax.js';
import { RULESETS } from '../../src/engine/rulesets.js';

describe.each(RULESETS.filter(({ text }) => text).map((each) => [each.facts.id, each]))(
  '%s',
  (_, ruleset) => {
    test('has no mistake in its own text', () => {
      const checker = new Checker(ruleset.text.program(), ruleset.rules);
      checker.procedure();
      expect(checker.mistakes.map(({ site, message }) => ({ ...placeOf(site), message }))).toEqual([]);
    });
  },
);
