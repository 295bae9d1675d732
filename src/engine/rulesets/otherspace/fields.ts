import type { Notation, ValueOf } from '../../fields.js';
import { choice, group, integer, notation, optional } from '../../fields.js';
import { LIMITS } from '../../limits.js';
import { NAME, PSIONIC } from '../common.js';

/** From 1 up. It has no top and no bottom. */
const LADDER = ['terrible', 'poor', 'mediocre', 'fair', 'good', 'great', 'superb', 'legendary'];

/** As it was typed: a number, or a name such as `good` or `legendary+2`. */
export type Rank = number | string;

function readRank(typed: string): number | undefined {
  const [, name, step] =
    /^([a-z]+)? ?([+-]? ?\d+)?$/.exec(typed.trim().toLowerCase().replace(/[−–]/, '-')) ?? [];
  if (name === undefined ? step === undefined : !LADDER.includes(name) || /^ ?\d/.test(step ?? ''))
    return undefined;
  const rank = LADDER.indexOf(name ?? '') + 1 + Number(step?.replace(' ', '') ?? 0);
  return Math.abs(rank) <= LIMITS.gameNumber ? rank : undefined;
}

export const pointsOf = (rank: Rank): number => (typeof rank === 'number' ? rank : readRank(rank)!);

export function rankName(points: number): string {
  const rung = Math.max(1, Math.min(LADDER.length, points));
  return LADDER[rung - 1]! + (points === rung ? '' : `${points > rung ? '+' : ''}${points - rung}`);
}

const RANK: Notation<Rank> = {
  expects: `a rank (${LADDER.join(', ')}), a number, or a form such as legendary+2`,
  known: LADDER,
  scale: { numberOf: pointsOf, at: rankName },
  read: (typed) => {
    const points = readRank(typed);
    return points !== undefined && /[a-z]/i.test(typed) ? rankName(points) : points;
  },
};

export const RULE_FIELDS = group('The rules', {
  rolls: group('How a use of a power is settled', {
    fudgeDice: integer('A roll is the rank plus this many Fudge dice', { min: 0, max: LIMITS.dice }),
    backlashAt: integer('A total of this or less is a backlash'),
    toResist: notation('The target resists if its roll, less the attacker’s total, reaches this', RANK),
  }),
  rulings: group('What the source leaves for your group to decide', {
    backlash: choice('Whether a backlash loses the duel', ['loses', 'harmless']),
  }),
});

export const COMBATANT_FIELDS = group('A combatant', {
  name: NAME,
  psionic: PSIONIC,
  skill: notation('The psionic skill, which is rolled', RANK, { default: 'fair' }),
  psi: notation('The Psi attribute, which is never rolled', RANK, { default: 'fair', label: 'Psi' }),
  resist: notation('The trait that it rolls against the other side’s effect', RANK, {
    default: 'fair',
    label: 'resistance',
  }),
  effect: optional(
    integer(
      'The points needed for the effect that it tries, which come off its total; required of a psionic',
      { min: 0 },
    ),
  ),
  injury: integer('Its penalty for injuries, which comes off its Psi', { min: 0, default: 0 }),
});

export type Rules = ValueOf<typeof RULE_FIELDS>;
export type Sheet = ValueOf<typeof COMBATANT_FIELDS>;
