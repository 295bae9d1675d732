// A game of one duel, or of the fights of a day one after another.
import type { General } from '../general/runtime.js';
import type { Reading } from '../reading.js';
import type { Shape } from '../shape.js';
import { keyOf } from '../shape.js';
import type { Columns, Flow, Length } from './flow.js';
import { flowOf } from './flow.js';
import type { Game } from './rows.js';
import { writeGame } from './write.js';

/** Its shape was specialised as a game. */
export interface GamePart {
  readonly shape: Shape;
  readonly reading: Reading;
}

/** In rounds. A clock multiplies the positions of a longer game, and seldom matters in it. */
const SHORT = 30;

const sumsBefore = (sizes: readonly number[]): number[] =>
  sizes.map((_, at) => sizes.slice(0, at).reduce((sum, size) => sum + size, 0));

export function gameOf(
  parts: readonly GamePart[],
  columns: Columns,
  maxRounds: number,
  needsClock = maxRounds <= SHORT,
): Game {
  const flowsFor = (length: Length): Flow[] =>
    parts.map(({ shape }, at) => flowOf(shape.graph, shape.code, columns, length, at === parts.length - 1));
  const tried = flowsFor(!needsClock ? 'long' : maxRounds <= SHORT ? 'short' : 'long, with a clock');
  const hasClock = tried.some((flow) => flow.hasClock);
  const flows = tried.every((flow) => flow.hasClock === hasClock) ? tried : flowsFor('long, with a clock');
  // In order of name, so that games that are alike can share what is learned.
  const variables = [...new Set(flows.flatMap((flow) => flow.variables.map(({ name }) => name)))].sort();
  const firstCuts = sumsBefore(flows.map(({ cuts }) => cuts.length));
  const firstDecisions = sumsBefore(
    flows.map(({ points }) => points.filter(({ kind }) => kind === 'decide').length),
  );

  const [everyWay, seeded] = [true, false].map((isEvery) => {
    const codes = parts.map(({ shape, reading }, at) => {
      const flow = { ...flows[at]!, variables: variables.map((name) => shape.graph.variable(name)) };
      const before = { cuts: firstCuts[at]!, decisions: firstDecisions[at]! };
      return shape.loaded(writeGame(shape.graph, flow, isEvery, before), reading);
    });
    return parts[0]!.shape.code.day ? joined(codes, firstCuts) : codes[0]!;
  }) as [General, General];
  const modes = JSON.stringify(parts.map(({ reading }) => reading.cell.modes));
  return {
    key: keyOf(`${everyWay.code.key} ${everyWay.numbers} ${hasClock && maxRounds} ${modes}`),
    everyWay,
    seeded,
    decisions: seeded.decisions!,
    variables,
    cuts: flows.reduce((sum, { cuts }) => sum + cuts.length, 0),
    firstCuts,
    maxRounds,
    hasClock,
  };
}

/** Each fight's code keeps its own numbers, and a position's cut says whose it is. */
function joined(codes: readonly General[], firstCuts: readonly number[]): General {
  const firstNumbers = sumsBefore(codes.map(({ numbers }) => numbers.length));
  const firstFaults = sumsBefore(codes.map(({ code }) => code.faults.length));
  const fights = codes.map(({ code }, at) => {
    const own = `N.subarray(${firstNumbers[at]}), F.subarray(${firstNumbers[at]}), W.slice(${firstNumbers[at]})`;
    return `const fight${at} = ((N, F, W, fail, firstLine) => { ${code.source} })(${own}, (fault) => fail(${firstFaults[at]} + fault), throws.length);
      throws.push(...fight${at}.throws);`;
  });
  const plays = codes.map(
    (_, at) => `if (position[from] >= ${firstCuts[at]}) return fight${at}.play(position, from);`,
  );
  const source = `const throws = []; ${fights.join('\n')} return { throws, play(position, from) { ${plays.reverse().join(' ')} } };`;
  return {
    code: { key: keyOf(source), source, faults: codes.flatMap(({ code }) => code.faults) },
    numbers: codes.flatMap(({ numbers }) => numbers),
    columns: 0,
    decisions: codes.flatMap(({ decisions }) => decisions!),
  };
}
