// Generated house rules, each with a matchup to try it on.
import { print } from './print.js';
import { ATTACKS, DEFENSES, name, number, Writer } from './writer.js';

const ANYWHERE = { dice: true, ends: true };
const IN_TURN = { ...ANYWHERE, turn: true };
const heading = (kind, text, type, needs, parameters = {}) => ({
  kind,
  name: text,
  type,
  needs,
  parameters: Object.entries(parameters).map(([each, of]) => ({ name: each, type: of })),
});

function compiled(writer, groups, sides) {
  let dex = 8;
  const combatant = () => {
    const [first, second] = [writer.below(3), 1 + writer.below(2)];
    const modes = [ATTACKS[first], ATTACKS[(first + second) % 3]];
    return {
      level: 1 + writer.below(9),
      points: 2 + writer.below(12),
      // No two alike, so that no tie of initiative is left to chance.
      abilities: { dex: dex++, wis: 1 + writer.below(6), con: 1 + writer.below(6) },
      attack: writer.among([modes[0], modes, { [modes[0]]: 1, [modes[1]]: 3 }]),
      defense: writer.among([DEFENSES[0], DEFENSES, { [DEFENSES[0]]: 1, [DEFENSES[1]]: 1 }, 'none']),
    };
  };
  const row = (more) => ({ cost: writer.below(4), ...more });
  const damage = () => ({ count: 1, sides: writer.among(sides) });
  return {
    teams: (groups
      ? writer.among([
          [2, 1],
          [1, 2],
          [2, 2],
          [1, 3],
        ])
      : [1, 1]
    ).map((size) => Array.from({ length: size }, combatant)),
    attacks: Object.fromEntries(ATTACKS.map((mode) => [mode, row({ damage: damage() })])),
    tables: {
      fixed: [0, 2, 3, 6].map((from) => ({ from, entry: writer.below(9) - 2 })),
      rolled: [1, 3, 4].map((from) => ({ from, entry: writer.oneIn(3) ? writer.below(4) : damage() })),
    },
    // Cells of one program share what has been compiled, as far as their numbers let them.
    knobs: [...new Set([writer.below(5), writer.among([-3, 0, 1, 2, 4, 7, 181, 10_000])])],
    defenses: Object.fromEntries(DEFENSES.map((mode) => [mode, row()])),
  };
}

const withMetrics = (writer, definitions) => [
  ...definitions,
  ...[...writer.metrics].map((metric) => ({ kind: 'metric', name: metric })),
];

/** A whole procedure, which keeps nothing of the ruleset's but its initiative, and a second one over it. */
export function wholeGame(seed, { size, groups, sides = [2, 2, 3], rounds = 3 }) {
  const writer = new Writer(seed, size, sides);
  const scope = { ...ANYWHERE, locals: [] };
  const add = (head, rest) => writer.definitions.push({ ...head, ...rest });
  if (writer.oneIn(5)) {
    const right = writer.oneIn(2) ? number(5) : { kind: 'dice', count: 1, sides: 2 };
    const value = { kind: 'binary', left: { kind: 'usual', args: [] }, operator: '+', right };
    add(heading('each', writer.among(['points', 'wis']), 'sheet'), { value });
  }
  const initiative = [];
  if (writer.oneIn(2)) {
    const head = heading('formula', 'initiative', 'phase', { dice: true }, { who: 'who' });
    add(head, { value: writer.value('number', writer.within(head), 1) });
    initiative.push({ kind: 'run', step: name('rollInitiative') });
  }
  const turns = [
    { name: 'attacker', list: name('order') },
    { ...scope, turn: true },
  ];
  const round = [
    ...(writer.oneIn(5) ? initiative : []),
    ...(writer.oneIn(3) ? writer.block(scope, 1, 2) : []),
    writer.each(scope, 3, writer.oneIn(5) ? undefined : turns),
    ...(writer.oneIn(3) ? writer.block(scope, 1, 2) : []),
  ];
  const start = [...initiative, ...(writer.oneIn(3) ? writer.block(scope, 1, 2) : [])];
  const stalemate = writer.oneIn(4)
    ? writer.value('flag', { locals: [] }, 1)
    : { kind: 'flag', value: false };
  const finish = [...writer.block({ locals: [] }, 1, 2), ...showState(writer)];
  add(heading('step', 'start', 'phase', ANYWHERE), { body: start });
  add(heading('step', 'round', 'phase', ANYWHERE), { body: round });
  add(heading('step', 'finish', 'phase', {}), { body: finish });
  add(heading('formula', 'stalemate', 'phase', {}), { value: stalemate });

  const { definitions } = writer;
  const over = definitions.flatMap((each, index) =>
    writer.oneIn(5) && (each.kind === 'step' || !['phase', 'sheet'].includes(each.type))
      ? [writer.again(each, index)]
      : [],
  );
  return {
    ...compiled(writer, groups, sides),
    layers: [withMetrics(writer, definitions), over],
    maxRounds: 1 + writer.below(rounds),
  };
}

/** Counts the state at the end, so that it matters. */
function showState({ definitions, metrics }) {
  const who = name('who');
  const kept = definitions.filter(({ kind, type }) => ['each', 'duel'].includes(kind) && type in SHOWN);
  const body = [{ kind: 'each', name: 'points', type: 'number' }, ...kept].flatMap((each) => {
    const value = each.kind === 'each' ? { kind: 'field', of: who, name: each.name } : name(each.name);
    return SHOWN[each.type](value).map((amount, index) => {
      const metric = `${each.name}${['Above', 'Below'][index]}`;
      metrics.add(metric);
      return { kind: 'count', metric, who, amount };
    });
  });
  return [{ kind: 'for', name: 'who', list: name('everyone'), body }];
}

const SHOWN = {
  number: (value) => [value, { kind: 'unary', operator: '-', operand: value }],
  flag: (condition) => [{ kind: 'if', condition, yes: number(1), no: number(0) }],
};

const ROLLED = { dice: true, turn: true };
const OFFERED = [
  heading('formula', 'dcDie', 'number', ROLLED),
  heading('formula', 'saveDie', 'number', ROLLED),
  heading('formula', 'chartEntry', 'number', { turn: true }),
];
const REDEFINED = [
  ...['dc', 'save', 'damageRoll', 'hardness', 'damage'].map((each) =>
    heading('formula', each, 'number', ROLLED),
  ),
  heading('formula', 'saveFails', 'flag', ROLLED),
  heading('formula', 'initiative', 'number', { dice: true }, { who: 'who' }),
  heading('formula', 'usable', 'flag', { turn: true }),
  ...['hit', 'miss', 'turn', 'defend', 'makeAttack'].map((each) => heading('step', each, 'phase', IN_TURN)),
  ...['start', 'round'].map((each) => heading('step', each, 'phase', ANYWHERE)),
  heading('step', 'pay', 'phase', IN_TURN, { who: 'who', cost: 'number' }),
  heading('step', 'harm', 'phase', IN_TURN, { who: 'who', ability: 'word', amount: 'number' }),
];

/** A house rule as people write them: a few of the ruleset's names, defined again. */
export function amendedGame(seed, { size, groups, sides = [2, 4, 6, 20] }) {
  const writer = new Writer(seed, size, sides, OFFERED);
  const again = [...new Set(writer.several(1, 3, () => writer.among(REDEFINED)))].map((each) =>
    writer.again(each),
  );
  const game = compiled(writer, groups, [2, 3, 4]);
  const variety = [
    {},
    {},
    { attack: 'mind-blast' },
    { attack: 'counter', defense: 'counter' },
    { psionic: false },
  ];
  return {
    ...game,
    teams: game.teams.map((team) => team.map((who) => ({ ...who, ...writer.among(variety) }))),
    layers: [withMetrics(writer, [...writer.definitions, ...again]), []],
    maxRounds: writer.among([2, 3, 30]),
  };
}

function banded(bands) {
  const keyOf = (from, next = { from: from + 2 }) =>
    next.from === from + 1 ? from : `${from}-${next.from - 1}`;
  return Object.fromEntries(
    bands.map(({ from, entry }, index) => [
      keyOf(from, bands[index + 1]),
      entry.sides ? `1d${entry.sides}` : entry,
    ]),
  );
}

export function experimentOf({ teams, attacks, defenses, tables, layers, maxRounds, knobs }) {
  const [a, b] = teams.map((team) => (team.length > 1 ? team : team[0]));
  const rows = Object.entries(attacks).map(([mode, { cost, damage }]) => [
    mode,
    { cost, damage: `1d${damage.sides}` },
  ]);
  const procedure = layers.filter((layer) => layer.length > 0).map(print);
  return {
    ruleset: 'dnd3',
    rules: {
      attacks: Object.fromEntries(rows),
      defenses,
      numbers: { knob: 0 },
      tables: { fixed: banded(tables.fixed), rolled: banded(tables.rolled) },
      procedure,
    },
    a,
    b,
    maxRounds,
    vary: { 'rules.numbers.knob': knobs },
  };
}
