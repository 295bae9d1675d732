import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rulesetById } from '../../src/engine/rulesets/index.js';

test.each(readdirSync('docs/rulesets'))('%s names all that its rule text offers to house rules', (name) => {
  const page = readFileSync(`docs/rulesets/${name}`, 'utf8');
  const [heading] = page.split('\n');
  const offered = [...heading.matchAll(/`(.+?)`/g)]
    .flatMap(([, id]) => rulesetById(id).text.program().defined)
    .flatMap(({ definition }) => (definition.inner ? [] : [definition.name]));
  expect(offered.length).toBeGreaterThan(0);
  expect(offered.filter((each) => !new RegExp(`\`${each}[\`(]`).test(page))).toEqual([]);
});
