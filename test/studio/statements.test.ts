import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { BROWSER } from '../support/browser.js';
import { bundled, COST, SMALL, servedStudio, soon } from '../support/studio.js';

const { linkTo, visit, follow } = servedStudio();

const fromCookbook = (name) =>
  linkTo(bundled(`cookbook/${name}.yaml`), { [`${name}.yaml`]: bundled(`house-rules/${name}.yaml`) });

describe.runIf(BROWSER)('what the studio says is true', { tags: 'slow' }, () => {
  test('a study that varies its ruleset shows, saves and compares its house rule', async () => {
    const { page, box, press, see, saved, against, text } = await follow(fromCookbook('lingering-whip'));
    await press('Procedure');
    await soon(() => box('Your rules').textContent()).toContain('each has whipped');
    expect(await saved(/^The house rule/)).toBe(bundled('house-rules/lingering-whip.yaml'));
    expect(await saved(/^The handout/)).toMatch(/whipped/i);

    await box('Which rules').selectOption({ index: 0 });
    await press('Save…');
    await press(/^The house rule/);
    await see('there is no house rule to save');
    await press('Dismiss');

    await box('Which rules').selectOption('lingering-whip.yaml');
    await press('Rules');
    await box('attacks: ego whip, cost').fill('1');
    await against('opened');
    await see('Ego whip costs 1, not 3.');
    expect(await page.getByText('The procedure has a new rule').count()).toBe(0);
    await against('book');
    expect(await text('.results')).toMatch(/The procedure has a new rule for “dc”/);
  });

  test('a house rule under `vary` is edited, saved and compared', async () => {
    const { box, see, saved, against } = await follow(
      linkTo(
        SMALL.replace(
          /vary.*/,
          'a: { attack: psychic-crush }\nvary: { rules: [{ name: Plain }, { name: Cheap, attacks: { psychic-crush: { cost: 1 } } }] }',
        ),
      ),
    );
    await box('Which rules').selectOption('Cheap');
    await soon(() => box(COST).inputValue()).toBe('1');
    await box(COST).fill('2');
    expect(await saved(/^The house rule/)).toMatch(/name: Cheap.*psychic-crush.*cost: 2/s);
    await against('opened');
    await see('Psychic crush costs 2, not 1.');
    await against('book');
    await see('Psychic crush costs 2, not 5.');
  });

  test('a field or an entry that is always overridden says so', async () => {
    const { page, box, press, see } = await follow(
      linkTo(
        `ruleset: dnd3
duels: 50
both: { class: psion, level: 10, attack: mind-thrust, hp: 30 }
a: { attack: ego-whip }
vary: { rules.attacks.psychic-crush.cost: [1, 2], both.level: [5], b.attack: [ego-whip] }
cases:
  - { both: { hp: 10 }, rules: { attacks: { ego-whip: { cost: 1 }, mind-blast: { cost: 1 } } } }
  - { both: { hp: 20 }, rules: { attacks: costs.csv } }
`,
        { 'costs.csv': 'Mode,Cost\nEgo Whip,2' },
      ),
    );
    const notes = () => page.locator('.unused').allInnerTexts();
    await soon(notes).toEqual([
      'Ego whip, cost is not used, since every case has its own.',
      'Psychic crush, cost is not used, since it is varied.',
    ]);
    await box('Case').selectOption('1');
    await soon(notes).toEqual(['Psychic crush, cost is not used, since it is varied.']);
    await box('Case').selectOption('0');
    await press('Combatants');
    await see('Not used');
    expect(
      await page
        .locator('.row:has(.unused)')
        .evaluateAll((rows) =>
          rows.map((row) => `${row.firstChild.textContent}: ${row.lastChild.textContent}`),
        ),
    ).toEqual([
      'Attack: Not used, since each side has its own.',
      'Level: Not used, since it is varied.',
      'Hit points: Not used, since every case has its own.',
    ]);
  });

  test('a change to one edition is named, and its chart comes first', async () => {
    const { page, box, against, text } = await follow(
      linkTo(bundled('editions.yaml').replace(/^vary:\n( .*\n)+/m, 'vary: { surprise: [none, a] }\n')),
    );
    await box('Case').selectOption('D&D 3.0');
    await box(COST).fill('1');
    for (const rules of ['book', 'opened']) {
      await against(rules);
      expect(await text('.results h3')).toBe('D&D 3.0');
      expect(await text('figure small')).toContain('The change under D&D 3.0 with house rules');
      expect(await text('.results')).toMatch(/where the case is “D&D 3.0”\s+Psychic crush costs 1, not 5/);
      expect(await page.getByText(/No rule differs|different rulesets/).count()).toBe(0);
    }
  });

  test('cases that are removed, renamed or copied change no rule, and the heading says what is compared', async () => {
    const { box, press, against, text, settled } = await follow(fromCookbook('riposte'));
    const expectNoChange = async () => {
      await settled();
      expect(await text('.results')).toMatch(/Nothing changes.*No rule differs/s);
    };
    await press('Settings');
    await box('Case').selectOption('1');
    await press('Remove this case');
    await against('opened');
    await expectNoChange();
    await box('Case').selectOption('2');
    await box('Name').fill('Renamed');
    await press('Copy this case');
    await expectNoChange();
    await press('Combatants');
    await box('Case').selectOption('0');
    await box('Hit points').fill('7');
    await expectNoChange();
    expect(await text('.results h2')).toBe(
      'What is a riposte worth? (rules only, compared with those opened)',
    );
  });

  test('numbers with thousands are varied as they were meant', async () => {
    const { box, press, see, text } = await follow(
      linkTo(SMALL.replace(/vary.*/, 'a: { attack: ego-whip }\nvary: { a.points: [1] }')),
    );
    await press('What to vary');
    await box('A’s points').fill('800, 1,000, 1,500');
    await see(/^3 match-ups/);
    await press('Read a duel');
    expect((await text('.shown select')).match(/\d[\d,]*/g)).toEqual(['800', '1,000', '1,500']);
  });

  test('the duel on show is named, and a number that is none is flagged', async () => {
    const { box, press, text } = await follow(linkTo(SMALL));
    await press('Read a duel');
    await soon(() => text('.shown h3')).toMatch(/^Duel 1: psychic crush/);
    const first = await text('.story');
    await box('Duel').fill('9');
    await soon(() => text('.shown h3')).toMatch(/^Duel 9:/);
    expect(await text('.story')).not.toBe(first);
    for (const wrong of ['0', '2.5']) {
      await box('Duel').fill(wrong);
      expect(await box('Duel').getAttribute('aria-invalid')).toBe('true');
      expect(await text('.shown')).toMatch(/a whole number from 1.*Duel 9:/s);
    }
  });

  test('a download that is asked for while the figures sharpen has the final ones', async () => {
    // A planner that is not heard once there are rough figures, until it is let go.
    const hold = () => {
      const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
      let held = [];
      Object.defineProperty(Worker.prototype, 'onmessage', {
        set(hear) {
          set.call(this, (event) =>
            held && document.querySelector('[data-duels]') ? held.push(() => hear(event)) : hear(event),
          );
        },
      });
      window.letGo = () => {
        for (const hear of held) hear();
        held = undefined;
      };
    };
    const { page, see, downloaded } = await visit(linkTo(SMALL.replace('500', '200000')), { before: [hold] });
    await see(/sharpening/);
    const csv = downloaded('Download CSV');
    await see('Waiting for the final figures');
    await page.evaluate(() => window.letGo());
    const rows = parse(await csv, { bom: true, columns: true, cast: true });
    expect(new Set(rows.map(({ sampled }) => sampled))).toEqual(new Set([200_000]));
  });
});
