import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULESETS } from '../../src/engine/rulesets/index.js';

const PAGES = readdirSync('docs/rulesets').map((name) => readFileSync(`docs/rulesets/${name}`, 'utf8'));

test.each(RULESETS.map((ruleset) => [ruleset.facts.id, ruleset]))(
  'the page of %s names all that its text offers to house rules',
  (id, { text }) => {
    const page = PAGES.find((each) => each.split('\n')[0].includes(`\`${id}\``)) ?? '';
    const offered = text
      .program()
      .defined.flatMap(({ definition }) => (definition.private ? [] : [definition.name]));
    expect(offered.length).toBeGreaterThan(0);
    expect(offered.filter((name) => !new RegExp(`\`${name}[\`(]`).test(page))).toEqual([]);
  },
);
