// Claims about editions, in words.
import { wayInWords } from '../../engine/endings.js';
import { maxBy } from '../../experiment/lists.js';
import type { Estimate } from '../../sim/intervals.js';
import { certain, less, negated, overlap } from '../../sim/intervals.js';
import type { EditionClaim, Placed, Standings } from '../claims/editions.js';
import { editionClaims } from '../claims/editions.js';
import { isAbove, tiedForBest } from '../claims/figures.js';
import type { Finding } from '../document.js';
import { rounded } from '../numbers.js';
import type { Panel } from '../panel.js';
import { labelsOf } from '../panel.js';
import { roundsInWords } from '../study/findings.js';
import { allOf, capital, someOf } from '../words.js';
import type { Editions } from './editions.js';
import { conditionOf } from './editions.js';

type Of<Kind> = Extract<EditionClaim, { kind: Kind }>;

const NOTHING = certain(0);
const share = (estimate: Estimate | null | undefined): string => rounded(estimate, 'share');
const namesOf = (group: readonly Placed[]): string => someOf(group.map(({ edition }) => edition.name));
const endsOf = ({ order }: Standings): [Placed, Placed] => [order[0], order.at(-1)] as [Placed, Placed];

/** `longest in X, and shortest in Y`, or `alike` where no edition stands out. */
function extremes({ order, highest, lowest }: Standings, most: string, least: string, alike: string): string {
  const ends = [
    highest.length > 0 && `${most} in ${namesOf(highest)}`,
    lowest.length > 0 && `${least} in ${namesOf(lowest)}`,
  ];
  const isLevel = tiedForBest(order).length === order.length;
  return (
    ends.filter(Boolean).join(', and ') ||
    (isLevel ? `${alike} in each edition` : `${most} in no single edition`)
  );
}

/** A figure that is a mean over some axis says so, since it need not hold at each of its values. */
function averaged({ order }: Standings): string {
  const labels = labelsOf(order.flatMap(({ panel }) => panel.axes));
  return labels.length === 0 ? '' : `, on average over ${allOf(labels)}`;
}

export function editionFindings(editions: Editions): Finding[] {
  return editionClaims(editions).map((claim) => {
    switch (claim.kind) {
      case 'unbeaten':
        return nobodyBeaten(claim, editions);
      case 'length':
        return length(claim, editions);
      case 'edge':
        return edge(claim, editions);
      case 'nonPsionic':
        return nonPsionic(claim);
      default:
        return {
          claim: `In ${allOf(claim.editions.map(({ name }) => name))}, no die decides some of these duels.`,
          evidence:
            'Every such duel is the same one, and tells only of these very combatants. Roll their strengths, or mix their modes, to see a rate.',
        };
    }
  });
}

/** Where some axis gives a side an edge, these figures are of the duels without it. */
const duelIn = ({ all }: Editions): string =>
  all.some(({ even, panel }) => even !== panel) ? 'fair duel' : 'duel';

function nobodyBeaten(claim: Of<'unbeaten'>, editions: Editions): Finding {
  const [top, bottom] = endsOf(claim);
  return {
    claim: `${capital(duelIn(editions))}s with nobody beaten are ${extremes(claim, 'most common', 'rarest', 'about as common')}${averaged(claim)}.`,
    evidence: `That is ${share(top.estimate)} of duels in ${top.edition.name}, and ${share(bottom.estimate)} in ${bottom.edition.name}.`,
  };
}

function length(claim: Of<'length'>, editions: Editions): Finding {
  const [top, bottom] = endsOf(claim);
  const leftOut = someOf(claim.leftOut.map(({ name }) => name));
  return {
    claim: `Winning a ${duelIn(editions)} takes ${extremes(claim, 'the most rounds', 'the fewest rounds', 'about as many rounds')}${averaged(claim)}${leftOut && ` (not counting ${leftOut}, where hardly any is won)`}.`,
    evidence: `It takes ${roundsInWords(top.estimate)} in ${top.edition.name}, and ${rounded(bottom.estimate, 'amount')} in ${bottom.edition.name}.`,
  };
}

const AS_MANY = 'about as many';

/** `17 fewer`. */
function moreOrFewer(before: Estimate, after: Estimate): string {
  const gain = less(after, before);
  if (overlap(before, after) || Math.abs(gain.value) < 0.005) return AS_MANY;
  return `${share(gain.value > 0 ? gain : negated(gain)).replace(
    '%',
    '',
  )} ${gain.value > 0 ? 'more' : 'fewer'}`;
}

function edge(claim: Of<'edge'>, editions: Editions): Finding {
  const { axis, position, order, highest, lowest } = claim;
  const [who] = editions.names;
  const gains = order.filter(({ estimate }) => isAbove(estimate, NOTHING));
  const losses = order.filter(({ estimate }) => isAbove(NOTHING, estimate));
  const told = ({ edition, panel }: Placed, isFirst: boolean): string => {
    const even = axis.panels[editions.all.indexOf(edition)]?.[axis.even ?? 0] as Panel;
    const moved = (id: string): string => moreOrFewer(even.mean(id) ?? NOTHING, panel.mean(id) ?? NOTHING);
    if (['winA', 'winB'].every((id) => moved(id) === AS_MANY))
      return `in ${edition.name} it wins and loses about as often as before`;
    return `in ${edition.name} it wins ${moved('winA')}${isFirst ? ' duels in 100' : ''} and loses ${moved('winB')}`;
  };
  const unmoved = order.filter((each) => !gains.includes(each) && !losses.includes(each));
  const [main, verb, most, least] =
    gains.length >= losses.length ? [gains, 'gains', highest, lowest] : [losses, 'loses', lowest, highest];
  const against = main === gains ? losses : gains;
  const leaders = most.filter((each) => main.includes(each));
  const effects = [
    leaders.length > 0 && leaders.length === most.length
      ? `${verb} most in ${namesOf(leaders)}`
      : `${verb} in ${main.length === order.length ? 'every edition' : namesOf(main)}`,
    against.length > 0
      ? `is ${main === gains ? 'worse' : 'better'} off in ${namesOf(against)}`
      : unmoved.length > 0
        ? `does not clearly ${verb.slice(0, -1)} in ${namesOf(unmoved)}`
        : least.length > 0 && `${verb} least in ${namesOf(least)}`,
  ];
  const effect =
    main.length === 0 ? 'does not clearly gain in any edition' : effects.filter(Boolean).join(', and ');
  const ends = main === losses ? endsOf(claim).reverse() : endsOf(claim);
  return {
    claim: `${capital(conditionOf(axis, position, editions))}, ${who} ${effect}${averaged(claim)}.`,
    evidence: `${capital(ends.map((each, index) => told(each, index === 0)).join('; '))}.`,
  };
}

function nonPsionic(claim: Of<'nonPsionic'>): Finding {
  const { wins } = claim;
  const told = ({ edition, panel: { cells, rulebook }, estimate }: Placed): string => {
    const endings = [...new Set(cells.flatMap((cell) => Object.keys(cell.endings)))].filter((id) =>
      id.startsWith(`${wins}:`),
    );
    const commonest = maxBy(endings, (id) =>
      cells.reduce((sum, cell) => sum + (cell.endings[id]?.value ?? 0), 0),
    );
    const spared = cells.reduce((sum, { rounds }) => sum + (rounds.draw[0] ?? 0), 0) / cells.length;
    const how =
      spared > 0.5
        ? `, and in ${spared === 1 ? 'all' : 'most'} it cannot be attacked at all`
        : commonest &&
          `, ${endings.length > 1 ? 'most often ' : ''}by being ${wayInWords(rulebook.ruleset, commonest.slice(wins.length + 1))}`;
    return `In ${edition.name} it loses ${share(estimate)} of duels${how ?? ''}.`;
  };
  return {
    claim: `A non-psionic is ${extremes(claim, 'in most danger', 'safest', 'about as safe')}${averaged(claim)}.`,
    evidence: endsOf(claim).map(told).join(' '),
  };
}
