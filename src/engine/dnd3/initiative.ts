import type { Dice, PairQuestion } from '../dice/dice.js';
import { seat, slot } from '../dice/slots.js';
import { A, B } from '../endings.js';
import { LIMITS } from '../limits.js';
import type { Battlefield } from './battlefield.js';
import { DEX, ROLL } from './setup.js';

const bothFaces: PairQuestion<number> = (first, second) => 32 * first + second;

/** By position in `minds`. It is filled and read within one call. */
const dieOf = new Int32Array(2 * LIMITS.combatants);

/** Puts the order of the turns into the state. A tie goes to the higher Dexterity score, and then to chance. */
export function rollInitiative(field: Battlefield, dice: Dice): void {
  const { minds, teams, shared: order } = field;
  const size = teams[A].length;
  for (let place = 0; place < Math.max(size, teams[B].length); place++) {
    const at = slot(0, seat(A, place), seat(B, place), ROLL.initiative);
    if (place < size && place < teams[B].length) {
      // Opposite numbers share a draw, as two d20 can.
      const faces = dice.askPair(at, 20, bothFaces, 0);
      dieOf[place] = faces >> 5;
      dieOf[size + place] = faces & 31;
    } else {
      dieOf[place < size ? place : size + place] = dice.roll(at, 20);
    }
  }

  for (let index = 0; index < minds.length; index++) {
    let first = 0;
    while (first < index && lead(field, order[first]!, index) > 0) first++;
    let tied = 0;
    while (first + tied < index && lead(field, order[first + tied]!, index) === 0) tied++;
    const jumped = tied === 0 ? 0 : dice.roll(slot(0, seat(A), minds[index]!.seat, ROLL.coin), tied + 1) - 1;
    const position = first + tied - jumped;
    for (let at = index; at > position; at--) order[at] = order[at - 1]!;
    order[position] = index;
  }
  field.story?.initiative([...order].map((index) => [minds[index]!, dieOf[index]!]));
}

function lead({ minds }: Battlefield, one: number, other: number): number {
  const first = minds[one]!;
  const second = minds[other]!;
  return (
    dieOf[one]! + first.sheet.initiative - dieOf[other]! - second.sheet.initiative ||
    first.score(DEX) - second.score(DEX)
  );
}
