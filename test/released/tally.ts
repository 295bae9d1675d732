import { createHash } from 'node:crypto';

const digest = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

const RATIO = /^(hitRate|damagePerAttack|damagePerPoint)[AB]$/;

/** A cell's results as the whole numbers that they were made from. `names` are the metrics that the release had. */
export function tallyOf({ duels, metrics, endings, rounds, standing }, names = Object.keys(metrics)) {
  const whole = (mean) => Math.round(mean * duels);
  const wholes = (estimates) =>
    Object.fromEntries(estimates.map(([name, estimate]) => [name, whole(estimate.value)]));
  return {
    totals: wholes(names.filter((name) => !RATIO.test(name)).map((name) => [name, metrics[name]])),
    endings: wholes(Object.entries(endings)),
    byRound: digest([rounds.winA, rounds.winB, rounds.draw].map((shares) => shares.map(whole))),
    ...(standing && { standing: standing.map(({ share }) => whole(share.value)) }),
  };
}

/** The same for all the cells of a study, in a few bytes each. */
export const digestsOf = (cells, names) => cells.map((cell) => digest(tallyOf(cell, names?.[cell.scenario])));
