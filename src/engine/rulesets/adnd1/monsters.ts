// From public transcriptions of the Monster Manuals and the Fiend Folio.
import { monstersOf } from '../../monsters.js';
import type { Monster, MonsterFacts } from '../../ruleset.js';
import { MODE_LETTERS } from '../matrix/fields.js';

interface StatLine extends MonsterFacts {
  /** Total strength, or its least and most. */
  readonly strength: number | readonly [number, number];
  readonly isAttackStrength?: boolean;
  /** In feet. */
  readonly range?: number;
  /** As the books letter them. */
  readonly modes: string;
}

const STAT_LINES: readonly StatLine[] = [
  { name: 'Aboleth', strength: 250, modes: 'CDE/GIJ', sources: 2 },
  { name: 'Agathion', strength: 177, modes: 'ABCDE/FGHIJ', sources: 1 },
  {
    name: 'Brain mole',
    strength: 121,
    isAttackStrength: true,
    range: 30,
    modes: 'B/',
    sources: 2,
    note: 'Its figure is an attack strength, and it reaches 30 ft.',
  },
  { name: 'Juiblex', strength: 225, modes: 'ABCDE/FGHIJ', sources: 2 },
  { name: 'Orcus', strength: 350, modes: 'ABCDE/FGHIJ', sources: 2 },
  { name: 'Yeenoghu', strength: 300, modes: 'ABCDE/FGHIJ', sources: 2 },
  { name: 'Succubus', strength: 200, modes: 'D/GI', sources: 2 },
  {
    name: 'Type II demon',
    strength: 100,
    modes: 'E/FG',
    sources: 2,
    note: 'One source gives it no attack mode.',
  },
  {
    name: 'Type III demon',
    strength: 100,
    modes: 'E/F',
    sources: 2,
    note: 'It knows psychic crush but not thought shield, so it has no defense while it crushes.',
  },
  { name: 'Type IV demon', strength: 150, modes: 'ACE/FGH', sources: 2 },
  { name: 'Type V demon', strength: 130, modes: 'AE/FGH', sources: 2 },
  { name: 'Type VI demon', strength: 180, modes: 'ABCE/FGH', sources: 2 },
  { name: 'Asmodeus', strength: 366, modes: 'ABCDE/FGHIJ', sources: 2 },
  { name: 'Baalzebul', strength: 313, modes: 'ABCDE/FGHIJ', sources: 2 },
  { name: 'Dispater', strength: 266, modes: 'ABCDE/FGHIJ', sources: 2 },
  { name: 'Geryon', strength: 213, modes: 'ABCDE/FGHIJ', sources: 2 },
  { name: 'Horned devil', strength: 113, modes: 'BC/FGH', sources: 2 },
  { name: 'Ice devil', strength: 166, modes: 'CD/FGH', sources: 2 },
  { name: 'Pit fiend', strength: 213, modes: 'ACE/GHI', sources: 2 },
  {
    name: 'Duergar',
    strength: [71, 90],
    modes: 'BCD/FGH',
    sources: 1,
    note: 'Its stat line also gives 2 points a level, which is not modelled.',
  },
  { name: 'Githyanki', strength: [150, 250], modes: 'ABCDE/FGHI', sources: 1 },
  { name: 'Githzerai', strength: [121, 250], modes: 'ABCDE/FGHIJ', sources: 1 },
  {
    name: 'Gray ooze (very large)',
    strength: [21, 121],
    isAttackStrength: true,
    range: 60,
    modes: 'E/',
    sources: 1,
    note: 'Its figure is an attack strength. It only retaliates, within 60 ft; here it is taken to have been provoked.',
  },
  {
    name: 'Intellect devourer',
    strength: 200,
    modes: 'CE/FG',
    sources: 2,
    note: 'Its description names id insinuation where its stat line has psychic crush. The line stands.',
  },
  { name: 'Ki-rin', strength: [130, 200], modes: 'ABCDE/FGHIJ', sources: 1 },
  {
    name: 'Mind flayer',
    strength: [241, 340],
    modes: 'B/FGH',
    sources: 3,
    note: 'Its description is of a psionic blast, where its stat line has mind thrust. The line stands.',
  },
  { name: 'Shedu', strength: [70, 100], modes: 'ABCDE/FGHIJ', sources: 2 },
];

const LEFT_OUT = {
  'Cerebral parasite': 'It knows no modes, and cannot be attacked psionically.',
  Couatl: 'Its modes vary, and the sources do not list them.',
  Demogorgon: 'Each of his two heads has a strength of its own, which is not modelled.',
  'Su-monster': 'It is immune to psionic attack and attacks once a day, which is not modelled.',
  'Thought eater': 'It knows no modes, and its drain is not modelled.',
  Titan: 'It is immune to psionic attack, which is not modelled.',
};

/** Half of a total is for attack, rounded down. A range is rolled for each duel. */
function pointsOf({ strength, isAttackStrength }: StatLine): number | string {
  if (typeof strength === 'number') return isAttackStrength ? strength : Math.floor(strength / 2);
  const [least, most] = strength;
  const rolled = `d${most - least + 1} + ${least - 1}`;
  return isAttackStrength ? rolled : `(${rolled}) / 2`;
}

function monsterOf(line: StatLine): Monster {
  const { name, sources, note, modes, range = null } = line;
  const lettered = (letters: Readonly<Record<string, string>>): string[] =>
    Object.entries(letters).flatMap(([letter, mode]) => (modes.includes(letter) ? [mode] : []));
  return {
    name,
    sources,
    note,
    fields: { points: pointsOf(line), range },
    attacks: lettered(MODE_LETTERS.attacks),
    defenses: lettered(MODE_LETTERS.defenses),
  };
}

export const MONSTERS = monstersOf(STAT_LINES.map(monsterOf), LEFT_OUT);
