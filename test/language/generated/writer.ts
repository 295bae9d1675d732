// Makes up rule text that has no mistake, as trees. A name is defined when it is first wanted, so none goes unused,
// and it uses only those that were finished before it, so none uses itself.

const NEAR = {
  small: [4, 7, 10],
  lanes: [127, 181, 182, 256, 8191, 10_922, 16_383, 16_384, 32_760, 32_766, 32_767, 32_768, 65_536],
  words: [32_768, 46_340, 46_341, 2 ** 24 + 1, 2 ** 30, 2 ** 31 - 3, 2 ** 31 - 1],
};

export const ATTACKS = ['ego-whip', 'mind-thrust', 'psychic-crush'];
export const DEFENSES = ['empty-mind', 'thought-shield'];

export const number = (value) => ({ kind: 'number', value });
export const name = (text, ...args) => ({ kind: 'name', name: text, args });
const field = (of, text) => ({ kind: 'field', of, name: text });
const isLiteral = (node) => node.kind === 'number' || (node.kind === 'unary' && isLiteral(node.operand));
const rounded = (node) => (node.operator === '/' ? name('roundDown', node) : node);

/** The interpreter has only whole numbers, so `1 / 2` and the division in `x / y * 3` are rounded before they make a fraction. */
function binary(left, operator, right) {
  if (operator === '*') return { kind: 'binary', left: rounded(left), operator, right: rounded(right) };
  const node = { kind: 'binary', left, operator, right };
  return isLiteral(left) ? rounded(node) : node;
}

const word = (value) => ({ kind: 'word', value });
const NONE = { kind: 'none', text: 'none' };

export class Chance {
  constructor(private seed) {}

  below(limit) {
    this.seed = (Math.imul(this.seed, 1_664_525) + 1_013_904_223) | 0;
    const mixed = Math.imul(this.seed ^ (this.seed >>> 15), 0x2c1b3c6d);
    return Math.floor(((mixed >>> 0) / 2 ** 32) * limit);
  }

  oneIn = (times) => this.below(times) === 0;
  among = (options) => options[this.below(options.length)];
  several = (least, most, make) => Array.from({ length: least + this.below(most - least + 1) }, make);

  /** Of `[weight, make]`, where a weight may be false. */
  weighted(...options) {
    return this.among(options.flatMap(([weight, make]) => Array(Number(weight ?? 0)).fill(make)))();
  }
}

/**
 * A scope has `locals`, and says what is allowed: `turn`, `dice`, `ends`, `usual` (a type, or 'step'), and `before`,
 * the number of definitions that may be used where no new one may be made.
 */
export class Writer extends Chance {
  definitions = [];
  metrics = new Set();
  private names = 0;
  private room = 7;

  constructor(
    seed,
    private readonly size,
    private readonly sides,
    /** Formulas and steps of the ruleset that may be used. */
    private readonly offered = [],
  ) {
    super(seed);
  }

  private fresh = (stem) => `${stem}${++this.names}`;

  /** A definition that suits the scope, old or new. */
  private definition(kind, type, scope, make) {
    const old = [...this.offered, ...this.definitions.slice(0, scope.before)].filter(
      (each) =>
        each.kind === kind &&
        each.type === type &&
        ['turn', 'dice', 'ends'].every((need) => !each.needs?.[need] || scope[need]),
    );
    if (scope.before !== undefined || this.room <= 0 || (old.length > 0 && !this.oneIn(3)))
      return this.among(old);
    this.room--;
    const made = { kind, type, name: this.fresh(kind), parameters: [], ...make() };
    this.definitions.push(made);
    return made;
  }

  /** The scope of a definition's body. */
  within({ kind, parameters, needs }, more = {}) {
    if (kind === 'each' || kind === 'duel')
      return { locals: kind === 'each' ? [{ name: 'me', type: 'who' }] : [], dice: true, ...more };
    const turn = needs.turn || parameters.some((each) => each.name === 'attacker');
    return { ...needs, turn, locals: parameters, ...more };
  }

  private heading(kind, scope) {
    const needs = {
      turn: scope.turn && !this.oneIn(4),
      dice: scope.dice && !this.oneIn(5),
      ends: kind === 'step' && scope.ends,
    };
    needs.dice ||= needs.ends;
    const parameters = this.several(0, 2, () => ({
      name: this.fresh('p'),
      type: this.among(['number', 'number', 'who', 'who', 'flag', 'word']),
    }));
    if (this.oneIn(6)) parameters.push({ name: 'attacker', type: 'who' });
    if (needs.turn && this.oneIn(6)) parameters.unshift({ name: 'target', type: 'who' });
    return { kind, needs, parameters };
  }

  private call(definition, scope, depth) {
    const args = definition.parameters.map(({ type }) => this.value(type, scope, depth - 1));
    return name(definition.name, ...args);
  }

  private formula(type, scope, depth) {
    const definition = this.definition('formula', type, scope, () => {
      const heading = this.heading('formula', scope);
      return { ...heading, value: this.value(type, this.within(heading), 2) };
    });
    return definition && this.call(definition, scope, depth);
  }

  private state(type, scope, depth) {
    const kind = this.among(['each', 'each', 'duel']);
    const definition = this.definition(kind, type, scope, () => ({
      value: this.value(type, { ...this.within({ kind }), dice: this.oneIn(3) }, this.below(2)),
    }));
    if (definition === undefined) return undefined;
    return kind === 'duel' ? name(definition.name) : field(this.holder(scope, depth), definition.name);
  }

  private holder(scope, depth) {
    return this.value(depth > 0 && this.oneIn(8) ? 'anyone' : 'who', scope, this.oneIn(5) ? depth - 1 : 0);
  }

  private local(type, scope, kept) {
    const found = this.among(scope.locals.filter((each) => each.type === type && (!kept || each.kept)));
    return found && name(found.name);
  }

  private list(scope) {
    return this.oneIn(2)
      ? name(this.among(['everyone', 'order']))
      : field(this.value('who', scope, 0), this.among(['foes', 'foes', 'side']));
  }

  private loop(scope, attackers) {
    const list = this.list(scope);
    const who = this.weighted(
      [4, () => this.fresh('w')],
      [attackers, () => 'attacker'],
      [scope.turn, () => 'target'],
    );
    const locals = [...scope.locals, { name: who, type: 'who' }];
    return [
      { name: who, list },
      { ...scope, locals, turn: scope.turn || who === 'attacker' },
    ];
  }

  private question(how, type, outer, depth) {
    let scope = { ...outer, dice: false, usual: undefined };
    const loops = this.several(1, this.oneIn(4) ? 2 : 1, () => {
      const [loop, inner] = this.loop(scope, 1);
      scope = inner;
      return loop;
    });
    const value = type === 'who' ? name(loops.at(-1).name) : this.value(type, scope, depth - 1);
    const where = this.oneIn(2) ? this.value('flag', scope, depth - 1) : undefined;
    return { kind: 'over', how, type, value, loops, where };
  }

  private ofModes(how, type, outer, depth) {
    const scope = { ...outer, dice: false, usual: undefined };
    const [mode, whose] = this.among([
      ['attack', 'attacker'],
      ['defense', 'target'],
    ]);
    const loops = [{ name: mode, list: field(name(whose), `${mode}s`) }];
    const value = binary(field(name(mode), 'cost'), '+', this.value(type, scope, depth - 1));
    return {
      kind: 'over',
      how,
      type,
      value,
      loops,
      where: this.oneIn(2) ? this.value('flag', scope, depth - 1) : undefined,
    };
  }

  /** `who` is always someone, and `anyone` may be no one. */
  value(type, scope, depth) {
    const inner = (wanted) => this.value(wanted, scope, depth - 1);
    const deep = depth > 0;
    const made = this.weighted(
      [3, () => this.local(type, scope)],
      [scope.usual === type && 4, () => ({ kind: 'usual', args: [] })],
      [deep && 3, () => this.formula(type, scope, depth)],
      [{ number: 4, flag: 2, anyone: 3, word: 1 }[type], () => this.state(type, scope, depth)],
      [deep && 2, () => ({ kind: 'if', condition: inner('flag'), yes: inner(type), no: inner(type) })],
      ...this[type](scope, depth, inner),
    );
    return made ?? this.value(type, scope, depth);
  }

  private number(scope, depth, inner) {
    const deep = depth > 0;
    const large = () => number(this.among(NEAR[this.size]) * this.among([1, 1, -1]));
    const dice = (count) => ({ kind: 'dice', count, sides: this.among(this.sides) });
    const ofSheet = (of) => field(of, this.among(['level', 'points', 'wis']));
    return [
      [3, () => number(this.below(8) - 2)],
      [2, large],
      [scope.dice && 7, () => dice(this.among([1, 1, 1, 2]))],
      [scope.dice && deep, () => dice(name('min', inner('number'), number(this.among([2, 3]))))],
      [1, () => name('round')],
      [2, () => name('knob')],
      [
        deep && 2,
        () => ({
          kind: 'band',
          name: scope.dice && this.oneIn(2) ? 'rolled' : 'fixed',
          key: inner('number'),
        }),
      ],
      [
        deep && scope.turn,
        () => this.ofModes(this.among(['total', 'min', 'max', 'first']), 'number', scope, depth),
      ],
      [2, () => ofSheet(this.oneIn(4) ? field(this.holder(scope, 0), 'sheet') : this.holder(scope, depth))],
      [deep, () => ({ kind: 'index', of: this.holder(scope, 0), key: inner('word') })],
      [scope.turn, () => field(name(this.among(['attack', 'defense'])), 'cost')],
      [scope.turn && scope.dice, () => field(name('attack'), 'damage')],
      [deep && 8, () => binary(inner('number'), this.among(['+', '+', '-', '-', '*']), inner('number'))],
      [deep && 3, () => binary(inner('number'), '/', this.divisor(inner, large))],
      [deep, () => ({ kind: 'unary', operator: '-', operand: inner('number') })],
      [deep && 2, () => name(this.among(['min', 'max']), ...this.several(2, 3, () => inner('number')))],
      [deep && 2, () => this.question(this.among(['total', 'min', 'max', 'first']), 'number', scope, depth)],
    ];
  }

  private divisor(inner, large) {
    return this.weighted(
      [6, () => number(this.among([1, 2, 2, 3, 4, 5, 8, -1, -2, -3]))],
      [1, large],
      [2, () => name('max', inner('number'), number(1))],
      [1, () => inner('number')],
    );
  }

  private flag(scope, depth, inner) {
    const deep = depth > 0;
    const same = () => this.among(['=', '!=']);
    const mode = (which, modes) =>
      binary(name(which), same(), this.oneIn(2) ? NONE : word(this.among(modes)));
    return [
      [1, () => ({ kind: 'flag', value: this.oneIn(2) })],
      [9, () => binary(inner('number'), this.among(['=', '!=', '<', '<=', '>', '>=']), inner('number'))],
      [1, () => binary(inner('who'), same(), inner('who'))],
      [1, () => field(this.holder(scope, depth), 'stands')],
      [scope.turn, () => (this.oneIn(2) ? mode('attack', ATTACKS) : mode('defense', DEFENSES))],
      [deep, () => binary(inner('anyone'), same(), NONE)],
      [deep, () => binary(inner('anyone'), 'in', this.list(scope))],
      [deep, () => binary(inner('flag'), same(), inner('flag'))],
      [deep && 4, () => binary(inner('flag'), this.among(['and', 'or']), inner('flag'))],
      [deep, () => ({ kind: 'unary', operator: 'not', operand: inner('flag') })],
      [deep && 2, () => this.question(this.among(['any', 'all']), 'flag', scope, depth)],
    ];
  }

  private who(scope) {
    return [
      [2, () => name(this.among(['a', 'b']))],
      [scope.turn && 5, () => name(this.among(['attacker', 'target']))],
    ];
  }

  private anyone(scope, depth, inner) {
    return [
      [1, () => ({ kind: 'none', text: 'no one' })],
      [2, () => inner('who')],
      [depth > 0 && 4, () => this.question('first', 'who', scope, depth)],
    ];
  }

  private word() {
    return [[4, () => word(this.among(['wis', 'con']))]];
  }

  count(scope, amount = this.oneIn(6) ? undefined : this.value('number', scope, 2)) {
    const metric = this.among(scope.before === undefined ? ['damage', 'hits', 'glory'] : ['damage', 'hits']);
    if (metric === 'glory') this.metrics.add(metric);
    return { kind: 'count', metric, who: this.holder(scope, 1), amount };
  }

  block(outer, depth, most = 3) {
    const scope = { ...outer };
    return this.several(1, most, () => {
      if (!this.oneIn(7)) return this.statement(scope, depth);
      const type = this.among(['number', 'number', 'number', 'flag', 'anyone']);
      const made = { kind: 'let', name: this.fresh('x'), value: this.value(type, scope, 2) };
      scope.locals = [...scope.locals, { name: made.name, type, kept: true }];
      return made;
    });
  }

  each(scope, depth, [loop, inner] = this.loop(scope, 2)) {
    const where = this.oneIn(4) ? this.value('flag', inner, 1) : undefined;
    const body = this.block(inner, depth - 1, 4);
    if (loop.name === 'attacker' && scope.ends && this.oneIn(2)) body.unshift(this.choice(inner, 'attack'));
    return { kind: 'for', ...loop, where, body };
  }

  private choice(scope, which) {
    const where = this.oneIn(2) ? this.value('flag', { ...scope, dice: false }, 1) : undefined;
    return { kind: 'choose', name: which, where };
  }

  private change(scope) {
    const type = this.among(['number', 'number', 'number', 'number', 'number', 'flag', 'anyone', 'word']);
    const subject = this.weighted(
      [5, () => this.state(type, scope, 1)],
      [3, () => this.local(type, scope, true)],
      [type === 'number' && 2, () => field(this.holder(scope, 1), this.among(['points', 'wis']))],
      [
        type === 'number',
        () => ({ kind: 'index', of: this.holder(scope, 0), key: this.value('word', scope, 1) }),
      ],
    );
    const operator = type === 'number' ? this.among(['=', '+=', '+=', '-=', 'loses']) : '=';
    return subject && { kind: 'change', subject, operator, value: this.value(type, scope, 2) };
  }

  private ending(scope) {
    const end = () => ({
      kind: this.among(['wins', 'beaten', 'beaten']),
      who: this.holder(scope, 1),
      way: this.among(['dead', 'coma']),
    });
    const maybe = () => ({ kind: 'if', condition: this.value('flag', scope, 1), yes: [end()], no: [] });
    return this.oneIn(4)
      ? { kind: 'at once', body: [maybe(), ...this.block(scope, 0, 1), maybe()] }
      : maybe();
  }

  private statement(scope, depth) {
    const deep = depth > 0;
    const inner = () => this.block(scope, depth - 1);
    const step = () => {
      const definition = this.definition('step', undefined, scope, () => {
        const heading = this.heading('step', scope);
        return { ...heading, body: this.block(this.within(heading), 1) };
      });
      return definition && { kind: 'run', step: this.call(definition, scope, 2) };
    };
    const acts = scope.turn && scope.ends;
    const made = this.weighted(
      [7, () => this.change(scope)],
      [5, () => this.count(scope)],
      [3, step],
      [scope.ends && 2, () => this.ending(scope)],
      [
        acts,
        () => ({
          kind: 'change',
          subject: name('attack'),
          operator: '=',
          value: this.oneIn(3) ? NONE : name('attack'),
        }),
      ],
      [acts && 2, () => this.choice(scope, this.among(['attack', 'defense']))],
      [
        acts,
        () => ({
          kind: 'change',
          subject: name('target'),
          operator: '=',
          value: this.value('who', scope, 1),
        }),
      ],
      [1, () => ({ kind: 'say', value: this.value(this.among(['number', 'anyone', 'flag']), scope, 0) })],
      [
        deep && 4,
        () => ({
          kind: 'if',
          condition: this.value('flag', scope, 2),
          yes: inner(),
          no: this.oneIn(2) ? inner() : [],
        }),
      ],
      [deep && 2, () => this.each(scope, depth)],
      [deep && scope.ends, () => ({ kind: 'at once', body: inner() })],
    );
    return made ?? this.statement(scope, depth);
  }

  /** A definition over again, mostly by way of `usual`. */
  again(definition, before) {
    const scope = this.within(definition, { before, usual: definition.type });
    if (definition.kind !== 'step') {
      const value = this.value(definition.type, scope, 2);
      const both = { number: '+', flag: this.among(['and', 'or', '!=']) }[definition.type];
      return {
        ...definition,
        value: both && !this.oneIn(4) ? binary({ kind: 'usual', args: [] }, both, value) : value,
      };
    }
    const args = this.oneIn(3) ? this.call(definition, scope, 2).args : [];
    const usual = { kind: 'run', step: { kind: 'usual', args } };
    const body = this.block(scope, 1, 2);
    const run = this.oneIn(4)
      ? { kind: 'if', condition: this.value('flag', scope, 1), yes: [usual], no: [] }
      : usual;
    return { ...definition, body: body.toSpliced(this.below(body.length + 1), 0, run) };
  }
}
