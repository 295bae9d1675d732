// What is asked of the rule text about each combatant before a duel: its checks, and what reports say of it.
import type { CellData } from '../compile/cell-data.js';
import type { Compiler } from '../compile/compiler.js';
import type { Game } from '../game.js';
import type { Teams } from '../groups/roster.js';
import { ENGINE } from '../language/program.js';
import { expressionOf } from '../language/shipped.js';
import type { Expression } from '../language/syntax.js';
import type { CellInput, Check, Diagnostics } from '../ruleset.js';
import { eachCombatant } from '../ruleset.js';

/** The formulas of a combatant that give words. A game need have none of them. */
export const SENTENCES = [
  'damageUnit',
  'restingDefense',
  'warning',
  'hindrance',
  'habits',
  'traits',
] as const;

export type Answers = Readonly<Record<(typeof SENTENCES)[number], string>> & {
  readonly canReact: boolean;
  readonly unmarked: readonly boolean[];
};

const site = { source: ENGINE, from: 0, to: 0 };
const words = (...parts: string[]): Expression => ({ kind: 'text', parts, site });
const unless = (condition: Expression, no: Expression): Expression => ({
  kind: 'if',
  condition,
  yes: words(),
  no,
  site: condition.site,
});

export class Questions {
  /** Each gives words. They are compiled as one, since finding a cell's shape takes longer than its answers do. */
  readonly all: readonly Expression[];

  constructor(
    readonly compiler: Compiler,
    { unmarked }: Game,
    private readonly checks: readonly Check[],
  ) {
    const { program } = compiler;
    const me: Expression = { kind: 'name', name: 'me', args: [], site };
    const ofMe = (name: string, otherwise: Expression): Expression =>
      (name === 'hindrance' && program.hasHouseRules ? undefined : program.callOf(name, [me])) ?? otherwise;
    const flags = [
      ofMe('canReact', { kind: 'flag', value: false, site }),
      ...unmarked.map(({ when }) => expressionOf(when)),
    ];
    this.all = [
      ...checks.map(({ that, otherwise }) => unless(expressionOf(that), expressionOf(otherwise))),
      ...flags.map((flag) => unless(flag, words('no'))),
      ...SENTENCES.map((name) => ofMe(name, words())),
    ];
  }

  /** Tells `diagnostics` of the checks that fail. What the traits are worked out from is added to `reads`. */
  about(input: CellInput, cell: CellData, reads: Set<string>, diagnostics: Diagnostics): Teams<Answers> {
    const { all, checks } = this;
    const sentences = all.length - SENTENCES.length;
    const { lines, fault } = this.compiler.answers(all, cell, reads);
    // A rule that stops a mere description is left to stop a duel, which can be replayed.
    if (fault && lines.length < checks.length * cell.size) throw fault;
    return eachCombatant(input, ({ side, place, path }) => {
      const position = side * input.teams[0].length + place;
      const found = all.map((_, index) => lines[index * cell.size + position]);
      for (const [index, { kind, field }] of checks.entries()) {
        const message = found[index]?.replace(/\.$/, '');
        if (!message) continue;
        const at = field.startsWith('rules.') ? field : field === '' ? path : `${path}.${field}`;
        diagnostics[kind === 'require' ? 'error' : 'warn'](at, message);
      }
      const [canReact = false, ...unmarked] = found
        .slice(checks.length, sentences)
        .map((each) => each === '');
      const [damageUnit = '', restingDefense = '', warning = '', hindrance = '', habits = '', traits = ''] =
        found.slice(sentences);
      return { traits, habits, damageUnit, restingDefense, warning, hindrance, canReact, unmarked };
    });
  }
}
