// The rule language as docs/rule-language.md has it, played the plain way and through every fall of the dice.
// It shares nothing with the compiler, not even the parser.

const LARGEST = 2 ** 31 - 1;
const TURN_NAMES = ['attacker', 'target', 'attack', 'defense'];
const NOTHING = { flag: false, anyone: null, word: null };

class Stop {
  constructor(readonly ending) {}
}

const FAULT = 'fault';

function fitted(value) {
  if (typeof value === 'number' && Math.abs(value) > LARGEST) throw new Stop(FAULT);
  return value;
}

const isByWeight = (tactic) => typeof tactic === 'object' && !Array.isArray(tactic);
/** Modes that are drawn by weight are listed as their table has them, which here is by the alphabet. */
const modesOf = (tactic) =>
  (isByWeight(tactic) ? Object.keys(tactic).sort() : [tactic].flat()).filter((mode) => mode !== 'none');

/** Goes through every sequence of choices, like an odometer. */
class Paths {
  chance = 1;
  private readonly taken = [];
  private at = 0;

  choose(weights) {
    this.taken[this.at] ??= { index: 0, options: weights.length };
    const { index } = this.taken[this.at++];
    this.chance *= weights[index] / weights.reduce((sum, weight) => sum + weight);
    return index;
  }

  next() {
    [this.chance, this.at] = [1, 0];
    while (this.taken.length > 0 && ++this.taken.at(-1).index === this.taken.at(-1).options) this.taken.pop();
    return this.taken.length > 0;
  }
}

/** One part of one duel. A combatant is its position among everyone, and no one is null. */
class Play {
  private readonly everyone;
  private readonly faces = new Map();
  private attacks = 0;
  private lines = 0;

  constructor(
    private readonly game,
    private readonly state,
    private readonly paths,
  ) {
    this.everyone = game.sheets.map((_, who) => who);
  }

  private sideOf = (who) => this.game.sheets[who].side;
  private stands = (who) => who !== null && !this.state.beaten[who];
  private listed = (who) => this.state.over || this.stands(who);

  private roll(key, count, sides) {
    if (count > 100) throw new Stop(FAULT);
    if (!this.faces.has(key)) {
      let total = 0;
      for (let die = 0; die < count; die++) total += 1 + this.paths.choose(Array(sides).fill(1));
      this.faces.set(key, total);
    }
    return this.faces.get(key);
  }

  /** For how long, and for whom, a die shows the same faces. */
  private occasion({ turn, first, within, line, owner }, inTable) {
    if (first) return `${first} ${owner ?? turn.attacker}`;
    if (turn.begun && (inTable || within.kind !== 'step'))
      return `attack ${turn.begun} ${owner} ${turn.attacker} ${turn.target}`;
    return `line ${line} ${owner === undefined ? turn.attacker : owner}`;
  }

  /** The scope within which some names stand for values. */
  private bound(scope, names, values) {
    const given = Object.fromEntries(names.map((name, index) => [name, values[index]]));
    const locals = { ...scope.locals };
    let { turn } = scope;
    if (names.some((name) => TURN_NAMES.includes(name))) turn = { ...turn };
    if ('attacker' in given) {
      const foes = this.members({ kind: 'field', name: 'foes' }, scope, given.attacker);
      const target = foes.find((who) => scope.first || this.stands(who)) ?? foes[0];
      Object.assign(turn, { target, attack: null, defense: null });
    }
    if ('target' in given) turn.defense = null;
    for (const name of names)
      if (TURN_NAMES.includes(name)) turn[name] = given[name];
      else locals[name] = { value: given[name] };
    return { ...scope, locals, turn };
  }

  private entered(definition, values, scope) {
    const { parameters } = definition;
    const inner = this.bound(
      { ...scope, locals: {} },
      parameters.map(({ name }) => name),
      values,
    );
    return {
      ...inner,
      within: definition,
      owner: values[parameters.findIndex(({ type }) => type === 'who')],
    };
  }

  private called({ kind, name, args }, scope) {
    const definition = kind === 'usual' ? scope.within.usual : this.game.names.get(name);
    const handedOn = kind === 'usual' && args.length === 0;
    const given = handedOn
      ? scope.within.parameters.map((each) => ({ kind: 'name', name: each.name, args }))
      : args;
    return [definition, given.map((each) => this.value(each, scope)), handedOn];
  }

  /** A list with its beaten members. */
  private members(list, scope, of = list.of && this.value(list.of, scope)) {
    if (['attacks', 'defenses'].includes(list.name))
      return modesOf(this.game.sheets[of][list.name.slice(0, -1)]);
    if (list.kind === 'name') return list.name === 'order' && !scope.first ? this.state.order : this.everyone;
    return this.everyone.filter((who) => (this.sideOf(who) === this.sideOf(of)) === (list.name === 'side'));
  }

  private standing(list, scope) {
    return this.members(list, scope).filter(
      (who) => scope.first || typeof who === 'string' || this.listed(who),
    );
  }

  private firstValue(definition, who) {
    const scope = {
      locals: { me: { value: who } },
      turn: {},
      within: definition,
      owner: who,
      first: `${definition.name} ${who}`,
    };
    return fitted(this.value(definition.value, scope));
  }

  /** A first value owes nothing to the duel, so it can wait until it is wanted. */
  private read(who, name, asItBegan) {
    const definition = this.game.names.get(name);
    if (who === null) return definition?.type in NOTHING ? NOTHING[definition.type] : 0;
    const { values, firsts } = this.state;
    const key = `${who} ${name}`;
    if (!asItBegan && key in values) return values[key];
    if (definition === undefined) return this.game.sheets[who][name] ?? 0;
    if (!(key in firsts)) firsts[key] = this.firstValue(definition, who);
    return firsts[key];
  }

  private named(node, scope) {
    const { name, args } = node;
    if (TURN_NAMES.includes(name)) return scope.turn[name];
    if (name in scope.locals) return scope.locals[name].value;
    if (name === 'knob') return this.game.knob;
    if (name === 'round') return scope.first ? 0 : this.state.round + (scope.ahead ?? 0);
    if (name === 'a' || name === 'b')
      return this.everyone.find((who) => this.sideOf(who) === name.toUpperCase());
    if (name === 'roundDown') return this.value(args[0], scope);
    if (name === 'min' || name === 'max') return Math[name](...args.map((each) => this.value(each, scope)));
    const [definition, values] = this.called(node, scope);
    if (definition === undefined) return this.game.sheets[scope.owner]?.[scope.within.name] ?? 0;
    if (definition.kind === 'formula')
      return this.value(definition.value, this.entered(definition, values, scope));
    return node.kind === 'usual'
      ? this.firstValue(definition, scope.owner)
      : this.read(undefined, name, scope.first);
  }

  private field({ of, name }, scope) {
    if (of.name === 'sheet') return this.read(this.value(of.of, scope), name, true);
    const holder = this.value(of, scope);
    if (name === 'stands') return scope.first ? holder !== null : this.stands(holder);
    if (name !== 'cost' && name !== 'damage') return this.read(holder, name, scope.first);
    return this.entry(this.game[`${of.name}s`][holder]?.[name] ?? 0, holder, scope);
  }

  private band({ name, key }, scope) {
    const [bands, sought] = [this.game.tables[name], this.value(key, scope)];
    const { from, entry } = bands.findLast((band) => band.from <= sought) ?? bands[0];
    return this.entry(entry, `${name} ${from}`, scope);
  }

  private entry(entry, place, scope) {
    const occasion = this.occasion({ ...scope, owner: undefined }, true);
    return entry.sides ? this.roll(`${place} ${occasion}`, entry.count, entry.sides) : entry;
  }

  private binary({ left, operator, right }, scope) {
    const x = this.value(left, scope);
    if (operator === 'and') return x && this.value(right, scope);
    if (operator === 'or') return x || this.value(right, scope);
    if (operator === 'in') return this.standing(right, scope).includes(x);
    const y = this.value(right, scope);
    if (operator === '*') return fitted(fitted(x) * fitted(y)) + 0;
    if (operator === '/' && y === 0) throw new Stop(FAULT);
    const results = { '+': x + y, '-': x - y, '/': Math.floor(x / y) + 0, '=': x === y, '!=': x !== y };
    return { ...results, '<': x < y, '<=': x <= y, '>': x > y, '>=': x >= y }[operator];
  }

  private question({ how, type, value, loops, where }, outer) {
    let scopes = [outer];
    for (const { name, list } of loops)
      scopes = scopes.flatMap((scope) =>
        this.standing(list, scope).map((who) => this.bound(scope, [name], [who])),
      );
    const counts = (scope) => where === undefined || this.value(where, scope);
    const read = (scope) => this.value(value, scope);
    if (how === 'any') return scopes.some((scope) => counts(scope) && read(scope));
    if (how === 'all') return scopes.every((scope) => !counts(scope) || read(scope));
    if (how === 'first') {
      const found = scopes.find(counts);
      if (found) return read(found);
      return type === 'who' ? null : 0;
    }
    const values = scopes.filter(counts).map(read);
    if (how === 'total') return values.reduce((sum, each) => sum + each, 0);
    return values.length === 0 ? 0 : Math[how](...values);
  }

  value(node, scope) {
    switch (node.kind) {
      case 'none':
        return null;
      case 'dice': {
        const count = Math.max(0, node.count.kind ? fitted(this.value(node.count, scope)) : node.count);
        return this.roll(`${this.game.idOf(node)} ${count} ${this.occasion(scope)}`, count, node.sides);
      }
      case 'name':
      case 'usual':
        return this.named(node, scope);
      case 'field':
        return this.field(node, scope);
      case 'band':
        return this.band(node, scope);
      case 'index':
        return this.field({ of: node.of, name: this.value(node.key, scope) }, scope);
      case 'unary':
        return node.operator === 'not'
          ? !this.value(node.operand, scope)
          : 0 - this.value(node.operand, scope);
      case 'binary':
        return this.binary(node, scope);
      case 'if':
        return this.value(this.value(node.condition, scope) ? node.yes : node.no, scope);
      case 'over':
        return this.question(node, scope);
      default:
        return node.value;
    }
  }

  private newLine = (scope) => ({ ...scope, line: ++this.lines });

  private change({ subject, operator, value }, scope) {
    const who = subject.of && this.value(subject.of, scope);
    const name = subject.name ?? this.value(subject.key, scope);
    const given = fitted(this.value(value, scope));
    if (name === 'target') Object.assign(scope.turn, { target: given, defense: null });
    if (name === 'attack') Object.assign(scope.turn, { attack: given, begun: ++this.attacks, defense: null });
    if (TURN_NAMES.includes(name) || who === null) return;
    const [holder, key] =
      subject.kind === 'name' && name in scope.locals
        ? [scope.locals[name], 'value']
        : [this.state.values, `${who} ${name}`];
    const now = key === 'value' ? holder.value : this.read(who, name);
    holder[key] = fitted(
      { '=': given, '+=': now + given, '-=': now - given, loses: Math.max(0, now - given) }[operator],
    );
  }

  private choose({ name, where }, scope) {
    const { turn } = scope;
    if (name === 'attack') Object.assign(turn, { begun: ++this.attacks, defense: null });
    const tactic = this.game.sheets[name === 'attack' ? turn.attacker : turn.target][name];
    const modes = modesOf(tactic).filter(
      (mode) => !where || this.value(where, { ...scope, turn: { ...turn, [name]: mode } }),
    );
    const key = `${name} ${this.occasion({ ...scope, owner: turn.target }, true)}`;
    const isDrawn = isByWeight(tactic) && modes.length > 1;
    if (isDrawn && !this.faces.has(key))
      this.faces.set(key, this.paths.choose(modes.map((mode) => tactic[mode])));
    turn[name] = modes[isDrawn ? this.faces.get(key) : 0] ?? null;
  }

  private rollInitiative(scope) {
    const call = { kind: 'name', name: 'initiative', args: [{ kind: 'name', name: 'who', args: [] }] };
    const { rolled } = this.state;
    for (const who of this.everyone.filter(this.stands))
      rolled[who] = fitted(this.value(call, this.newLine(this.bound(scope, ['who'], [who]))));
    const dexOf = (who) => this.game.sheets[who].dex;
    this.state.order = this.everyone.toSorted((x, y) => rolled[y] - rolled[x] || dexOf(y) - dexOf(x));
  }

  run(call, scope) {
    if (call.name === 'rollInitiative') return this.rollInitiative(scope);
    const [definition, values, handedOn] = this.called(call, scope);
    const inner = this.entered(definition, values.map(fitted), scope);
    this.block(definition.body, handedOn ? { ...inner, turn: scope.turn } : inner);
  }

  private loop({ name, list, where, body }, scope) {
    for (const who of this.members(list, scope)) {
      if (!this.listed(who)) continue;
      const inner = this.bound(scope, [name], [who]);
      inner.turn = { ...inner.turn, ...(name === 'attacker' && { begun: 0 }) };
      if (!where || this.value(where, this.newLine(inner))) this.block(body, inner);
    }
  }

  private end({ kind, way }, who, scope) {
    const { beaten, lost } = this.state;
    if (kind === 'wins' && who !== null) {
      for (const each of this.everyone) if (this.sideOf(each) !== this.sideOf(who)) beaten[each] = true;
      throw new Stop(`win${this.sideOf(who)}:${way}`);
    }
    if (!this.stands(who)) return;
    beaten[who] = true;
    const side = this.sideOf(who);
    if (!this.everyone.some((each) => this.sideOf(each) === side && this.stands(each)))
      lost.push(`win${side === 'A' ? 'B' : 'A'}:${way}`);
    this.completeTables(scope);
  }

  private completeTables({ atOnce }) {
    const { lost } = this.state;
    if (!atOnce && lost.length > 0) throw new Stop(lost.length === 2 ? 'mutual' : lost[0]);
  }

  private block(statements, outer) {
    const locals = { ...outer.locals };
    for (const node of statements) {
      const scope = this.newLine({ ...outer, locals });
      const value = (part) => fitted(this.value(part, scope));
      if (node.kind === 'let') locals[node.name] = { value: value(node.value) };
      else if (node.kind === 'change') this.change(node, scope);
      else if (node.kind === 'run') this.run(node.step, scope);
      else if (node.kind === 'if') this.block(value(node.condition) ? node.yes : node.no, scope);
      else if (node.kind === 'for') this.loop(node, scope);
      else if (node.kind === 'choose') this.choose(node, scope);
      else if (node.kind === 'wins' || node.kind === 'beaten') this.end(node, value(node.who), scope);
      else if (node.kind === 'count')
        this.count(node.metric, value(node.who), node.amount ? value(node.amount) : 1);
      else if (node.kind === 'at once') {
        this.block(node.body, { ...scope, atOnce: true });
        this.completeTables(scope);
      }
    }
  }

  private count(metric, who, amount) {
    if (who === null || amount <= 0) return;
    const key = metric + this.sideOf(who);
    this.state.counts[key] = (this.state.counts[key] ?? 0) + amount;
  }

  /** Plays the start, or the next round. Gives the ending, if there is one. */
  advance(isStart) {
    const { state, game } = this;
    const top = { locals: {}, turn: {} };
    const named = (name) => ({ kind: 'name', name, args: [] });
    const attempt = (work) => {
      try {
        work();
        return undefined;
      } catch (stop) {
        if (stop instanceof Stop) return stop.ending;
        throw stop;
      }
    };
    const ending = attempt(() => {
      if (isStart) return this.run(named('start'), top);
      if (state.round === game.maxRounds) throw new Stop('timeout');
      if (this.value(named('stalemate'), { ...top, ahead: 1 })) throw new Stop('stalemate');
      state.round++;
      this.run(named('round'), top);
    });
    if (ending === undefined || ending === FAULT) return ending;
    state.over = true;
    return attempt(() => this.run(named('finish'), top)) ?? ending;
  }
}

function prepared(game) {
  const names = new Map();
  for (const definition of game.layers.flat())
    names.set(definition.name, { ...definition, usual: names.get(definition.name) });
  const ids = new Map();
  const sheets = game.teams.flatMap((team, side) =>
    team.map((who) => ({ ...who, ...who.abilities, side: 'AB'[side] })),
  );
  return { ...game, names, sheets, idOf: (node) => ids.get(node) ?? ids.set(node, ids.size).get(node) };
}

/**
 * Every way in which a game can end, as `{ chance, ending, rounds, counts }`, where the ending may be 'fault'.
 * Gives nothing if that takes more than `budget` paths.
 */
export function interpret(given, budget) {
  const game = prepared(given);
  const order = game.sheets.map((_, who) => who);
  const blank = {
    round: 0,
    values: {},
    firsts: {},
    beaten: {},
    lost: [],
    counts: {},
    order,
    rolled: order.map(() => 0),
  };
  const results = [];
  let open = new Map([[JSON.stringify(blank), 1]]);
  let left = budget;
  for (let isStart = true; open.size > 0; isStart = false) {
    const next = new Map();
    for (const [saved, sofar] of open) {
      const paths = new Paths();
      do {
        if (--left < 0) return undefined;
        const state = JSON.parse(saved);
        const ending = new Play(game, state, paths).advance(isStart);
        const [key, chance] = [JSON.stringify(state), sofar * paths.chance];
        if (ending) results.push({ chance, ending, rounds: state.round, counts: state.counts });
        else next.set(key, (next.get(key) ?? 0) + chance);
      } while (paths.next());
    }
    open = next;
  }
  return results;
}
