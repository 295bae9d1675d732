// What the checks of formulas and of steps share.

import type { ModeTable, Tree } from '../fields.js';
import { LIMITS } from '../limits.js';
import { either, quote } from '../suggest.js';
import { grouped } from '../words.js';
import type { TurnName } from './built-ins.js';
import { isTurnName, TURN_NAMES } from './built-ins.js';
import type { Defined, Program } from './program.js';
import { originOf } from './program.js';
import type { Definition, Mistake, Site } from './syntax.js';
import { RuleError } from './syntax.js';
import type { Type } from './types.js';
import { COMBATANT, describeType, fits, UNKNOWN } from './types.js';

export interface Local {
  readonly type: Type;
  /** A `let` can be changed, and a parameter or a loop's name cannot. */
  readonly kept?: boolean;
}

export interface Scope {
  readonly locals: ReadonlyMap<string, Local>;
  readonly inTurn: boolean;
  /** In a combatant's first value, `me` passes on to the formulas that are used. */
  readonly hasMe?: boolean;
  /** The definition that is being checked, for `usual`. */
  readonly within?: Defined;
  /** The list of the `for each` that is being checked. */
  readonly loopsOver?: Site;
  /** Why no die can be rolled here, where that is so. */
  readonly diceless?: string;
}

export const TOP: Scope = { locals: new Map(), inTurn: false };

export function withLocal(scope: Scope, name: string, local: Local): Scope {
  if (name === 'attacker') return { ...scope, inTurn: true };
  return isTurnName(name) && scope.inTurn
    ? scope
    : { ...scope, locals: new Map(scope.locals).set(name, local) };
}

/** How a combatant's state and derived fields begin: with `me` at hand, and no turn. */
export const OWN_SHEET: Scope = { ...withLocal(TOP, 'me', { type: COMBATANT }), hasMe: true };

interface Result {
  readonly type: Type;
  /** How much deeper than its use the definition goes. */
  readonly height: number;
  readonly parts: number;
}

/** What is written out is gone through by recursion, here and in the compiler, so it must fit the stack. */
const DEEPEST = 4 * LIMITS.ruleDepth;

const TOO_DEEP = 'these rules use one another too deeply, or in too many ways';
export const TOO_LARGE = `with each formula and step written out where it is used, these rules exceed the limit of ${grouped(LIMITS.ruleExpansion)} parts`;

const keyOf = ({ source, from }: Site): string => `${source.name} ${source.line} ${from}`;

const withoutFields = (type: Type): unknown =>
  type.kind === 'table' ? ['table', type.value] : type.kind === 'list' ? [withoutFields(type.of)] : type;

const spellings = new WeakMap<Type, string>();

function spelling(type: Type): string {
  if (!spellings.has(type)) spellings.set(type, JSON.stringify(withoutFields(type)));
  return spellings.get(type)!;
}

export class Checks {
  readonly mistakes = new Map<string, Mistake>();
  readonly reached = new Set<Definition>();
  /** The metrics that some step counts. */
  readonly counted = new Set<string>();
  /** What a ruleset's own text hands to each of its formulas and steps, and so what a house rule must. */
  readonly signatures = new Map<Definition, readonly Type[]>();
  private readonly results = new Map<Defined, Map<string, Result>>();
  /** The comparisons of words that can hold. */
  private readonly possible = new Set<string>();
  /** The uses that led here, the outermost first. */
  private readonly trail: { readonly defined: Defined; readonly site: Site }[] = [];
  private entered = 0;
  /** How deep the check stands, with every formula and step written out, and the deepest that it has been. */
  private depth = 0;
  private deepest = 0;
  /** Of the definition that is being checked, written out likewise. */
  private parts = 0;
  /** The house rule's definition with the most parts. A ruleset's own text is within the limits, so this is blamed. */
  private largest: { readonly parts: number; readonly site?: Site } = { parts: 0 };

  constructor(
    readonly program: Program,
    readonly rules: Tree,
  ) {}

  /** For checks that go on from these, and leave them as they are. */
  copy(): Checks {
    const { mistakes, reached, counted, signatures, results, possible, entered } = this;
    return Object.assign(new Checks(this.program, this.rules), {
      mistakes: new Map(mistakes),
      reached: new Set(reached),
      counted: new Set(counted),
      signatures: new Map(signatures),
      results: new Map([...results].map(([defined, known]) => [defined, new Map(known)])),
      possible: new Set(possible),
      entered,
    });
  }

  /** A fault within a ruleset's own text is laid at the house rule that led there. */
  complain(site: Site, message: string): Type {
    const cause = site.source.shipped ? this.trail.findLast((use) => !use.site.source.shipped) : undefined;
    const mistake = cause
      ? {
          site: cause.site,
          message: `${quote(cause.defined.definition.name)} cannot be used here: ${message}`,
        }
      : { site, message };
    const key = keyOf(mistake.site);
    if (!this.mistakes.has(key)) this.mistakes.set(key, mistake);
    return UNKNOWN;
  }

  /**
   * A comparison of words is a typo only if it can hold in none of its uses. A ruleset's own text is written
   * for every word, so it is not wrong where a house rule hands it only some.
   */
  compared(site: Site, typo: string | undefined): void {
    const key = `${keyOf(site)} compared`;
    if (typo === undefined) {
      this.possible.add(key);
      this.mistakes.delete(key);
    } else if (!this.possible.has(key) && !(site.source.shipped && this.program.hasHouseRules))
      this.mistakes.set(key, { site, message: typo });
  }

  expect(site: Site, given: Type, wanted: Type, what = 'this'): void {
    if (fits(given, wanted)) return;
    const hints: Readonly<Record<string, string>> = {
      'number flag': '; compare it, as in `… > 0`',
      'flag number': '; write `if … then 1 else 0`',
      'mode flag': '; write `… != none`',
      'combatant number': '; name one of its fields, as in `target.points`',
      'number text': '; put it in quotes and braces, as in "{round}"',
    };
    const hint = hints[`${given.kind} ${wanted.kind}`] ?? '';
    this.complain(site, `${what} should be ${describeType(wanted)}, but is ${describeType(given)}${hint}`);
  }

  /** Whether these rules have such modes, with a complaint if they have not. */
  expectModes(table: ModeTable, site: Site): boolean {
    const has = Object.hasOwn(this.program.vocabulary.ruleFields.fields, table);
    if (!has) this.complain(site, `these rules have no modes, and so no table of ${table}`);
    return has;
  }

  /** Checks a definition's body by `check`, once for each way in which it is used. */
  enter(
    defined: Defined,
    args: readonly Type[],
    site: Site,
    outer: Scope,
    check: (scope: Scope) => Type,
  ): Type {
    const { definition } = defined;
    const looped = this.trail.findIndex((use) => use.defined === defined);
    if (looped >= 0) return this.complainOfLoop(looped, site);
    if (this.trail.length >= LIMITS.ruleDepth || ++this.entered > LIMITS.ruleExpansion / 10)
      throw new RuleError(this.blamed(site), TOO_DEEP);

    const origin = originOf(defined).definition;
    if (site.source.shipped && !this.signatures.has(origin)) this.signatures.set(origin, args);
    const known = this.results.get(defined) ?? new Map<string, Result>();
    this.results.set(defined, known);
    const key = `${outer.inTurn} ${outer.diceless} ${outer.hasMe} ${args.map(spelling)}`;
    const result = known.get(key);
    if (result) {
      this.parts += result.parts;
      return this.deeper(site, result.height, () => result.type);
    }

    let scope: Scope = { ...outer, locals: new Map(outer.hasMe ? OWN_SHEET.locals : []), within: defined };
    scope = { ...scope, inTurn: scope.inTurn || definition.parameters.includes('attacker') };
    for (const [index, name] of definition.parameters.entries()) {
      if (isTurnName(name) && scope.inTurn)
        this.expect(site, args[index]!, TURN_NAMES[name as TurnName], quote(name));
      scope = withLocal(scope, name, { type: args[index]! });
    }
    this.reached.add(definition);
    this.trail.push({ defined, site });
    const { deepest, parts } = this;
    [this.deepest, this.parts] = [this.depth, 0];
    try {
      const type = check(scope);
      if (!definition.site.source.shipped && this.parts > this.largest.parts)
        this.largest = { parts: this.parts, site: definition.site };
      // The compiler has this limit too, but meets a sentence only once a replay is asked for.
      if (type.kind === 'text' && this.parts > LIMITS.ruleExpansion)
        throw new RuleError(this.blamed(site), TOO_LARGE);
      known.set(key, { type, height: this.deepest - this.depth, parts: this.parts });
      return type;
    } finally {
      this.trail.pop();
      this.parts += parts;
      this.deepest = Math.max(deepest, this.deepest);
    }
  }

  /** Checks something that is not written out here, such as a definition that has been replaced. */
  aside<Found>(check: () => Found): Found {
    const { parts } = this;
    const found = check();
    this.parts = parts;
    return found;
  }

  /** Checks something that lies `levels` further in. */
  deeper<Found>(site: Site, levels: number, check: () => Found): Found {
    if (this.depth + levels > DEEPEST) throw new RuleError(this.blamed(site), TOO_DEEP);
    this.parts++;
    this.depth += levels;
    this.deepest = Math.max(this.deepest, this.depth);
    try {
      return check();
    } finally {
      this.depth -= levels;
    }
  }

  private blamed(site: Site): Site {
    return (
      [...this.trail.map((use) => use.site), site].findLast(({ source }) => !source.shipped) ??
      this.largest.site ??
      site
    );
  }

  private complainOfLoop(start: number, site: Site): Type {
    const loop = this.trail.slice(start);
    const sites = [...loop.slice(1).map((use) => use.site), site];
    const seen = loop
      .map(({ defined }) => defined.definition)
      .filter((each, index) => index === 0 || !(each.inner && each.site.source.shipped));
    const names = [...new Set(seen.map(({ name }) => quote(name)))];
    const through = names.length > 1 ? `, through ${either(names.slice(1), 'and')}` : '';
    const { definition, usual } = loop[0]!.defined;
    const advice =
      usual && loop.length === 1
        ? 'for what it was before this rule, write `usual`'
        : definition.kind === 'step'
          ? 'no step may, even under an `if`. Put what is repeated in a step of its own, and run that as often as is needed'
          : `no formula may${loop.some((use) => use.defined.usual) ? '. For what one was before this rule, write `usual`' : ''}`;
    return this.complain(
      sites.findLast(({ source }) => !source.shipped) ?? site,
      `${names[0]} uses itself${through}; ${advice}`,
    );
  }
}
