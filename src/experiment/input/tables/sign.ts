// Whom a chart's higher entries favour, where its title, corner or notes say.
import type { Scalar } from '../node.js';
import type { Row } from './worksheet.js';

export type Favoured = 'attacker' | 'defender';

export interface Sign {
  readonly higherFavours: Favoured;
  readonly line: Scalar;
}

const HIGH = 'high(?:er)?|positives?|plus(?:es)?|larger|bigger|greater|bonus(?:es)?';
const LOW = 'low(?:er)?|negatives?|minus(?:es)?|smaller|penalt(?:y|ies)';
const HELPS = 'favou?r(?:s|ing|able to)?|helps?|benefits?|aids?|(?:better|good) for|advantage(?: to| for)?';
const HURTS = 'hurts?|hinders?|(?:worse|bad) for';
const STATEMENT = new RegExp(
  `(?:\\b(?:(${HIGH})|${LOW})\\b|(\\+) |(?<=^|[(,;] ?)[-−–] )(?:(?!\\b(?:not|never|${HIGH}|${LOW})\\b)[^.;]){0,40}?\\b(?:(${HELPS})|${HURTS}) (?:of )?(?:the )?(attack|defen)`,
  'gi',
);

export function signsStated(lines: Row): Sign[] {
  return lines.flatMap((line) =>
    [...line.text.replace(/higherFavou?rs:?/i, 'higher favours').matchAll(STATEMENT)].map(
      ([, high, plus, helps, side]): Sign => {
        const reversals = [high ?? plus, helps, side?.toLowerCase() === 'attack'].filter(
          (each) => !each,
        ).length;
        return { higherFavours: reversals % 2 === 0 ? 'attacker' : 'defender', line };
      },
    ),
  );
}
