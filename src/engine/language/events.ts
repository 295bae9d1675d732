// Events: what the texts announce, and each `when` that answers one.
import { nearest, quote } from '../suggest.js';
import type { Definition, DefinitionOf, Mistake, StatementOf } from './syntax.js';
import { statementsIn, statementsOf, textOf } from './syntax.js';

/** The events that every ruleset has. */
export const MOMENTS = [
  'the duel begins',
  'a round begins',
  'a turn begins',
  'a turn ends',
  'a round ends',
  'the duel ends',
] as const;

export type Moment = (typeof MOMENTS)[number];

export const isMoment = (event: string): event is Moment => MOMENTS.includes(event as Moment);

/** A `when`. Its depth is 0 for a ruleset's own, and tells apart the dice of the others. */
export interface Answer {
  readonly definition: DefinitionOf<'step'>;
  readonly depth: number;
}

const wordingOf = ({ parameters, body }: DefinitionOf<'step'>): string =>
  [parameters, ...[...statementsOf(body)].map(({ site }) => textOf(site))].join('\n');

export class Events {
  readonly announcements: readonly StatementOf<'announce'>[];
  /** Whether the ruleset's own step `round` says where the round ends. */
  readonly marksRoundEnd: boolean;
  private readonly answers = new Map<string, Answer[]>();

  constructor(definitions: readonly Definition[]) {
    this.announcements = statementsIn(definitions).filter((each) => each.kind === 'announce');
    this.marksRoundEnd = this.announcements.some(
      ({ event, site }) => event === 'a round ends' && site.source.shipped,
    );
    for (const definition of definitions) {
      if (definition.kind !== 'step' || definition.event === undefined) continue;
      const earlier = this.answersTo(definition.event);
      const depth = definition.site.source.shipped ? 0 : 1 + earlier.filter((each) => each.depth > 0).length;
      // One that was pasted from the ruleset must not run twice.
      const isCopy =
        depth > 0 &&
        earlier.some((each) => !each.depth && wordingOf(each.definition) === wordingOf(definition));
      if (!isCopy) this.answers.set(definition.event, [...earlier, { definition, depth }]);
    }
  }

  /** In the order of their texts. */
  answersTo(event: string): readonly Answer[] {
    return this.answers.get(event) ?? [];
  }

  get names(): string[] {
    return [...new Set([...MOMENTS, ...this.announcements.map(({ event }) => event)])];
  }

  get all(): Answer[] {
    return [...this.answers.values()].flat();
  }

  get mistakes(): Mistake[] {
    const ofAnswers = this.all.map(
      ({ definition }) => [definition.site, this.faultOfAnswer(definition)] as const,
    );
    const ofOthers = this.announcements.map((each) => [each.site, this.faultOfAnnouncement(each)] as const);
    return [...ofAnswers, ...ofOthers].flatMap(([site, message]) => (message ? [{ site, message }] : []));
  }

  private faultOfAnswer({ event = '', parameters }: DefinitionOf<'step'>): string | undefined {
    if (isMoment(event))
      return parameters.length > 0
        ? `${quote(event)} hands nothing on; leave out the brackets, and use ${event.includes('turn') ? '`attacker`' : '`for each who:`'}`
        : undefined;
    if (new Set(parameters).size < parameters.length) return 'this has two parameters of one name';
    const announced = this.announcements.filter((each) => each.event === event);
    const short = announced.find(({ args }) => args.length < parameters.length);
    if (short) return `this asks for more than ${quote(textOf(short.site))} hands on`;
    if (announced.length > 0) return undefined;
    const known = this.names;
    const guess = nearest(
      event.replace(/start/, 'begin').replace(/^(the |my |its )?(?=round|turn)/, 'a '),
      known,
    );
    const advice = guess
      ? `did you mean ${quote(guess)}?`
      : `these rules have ${known.map(quote).join(', ')}`;
    return `nothing announces ${quote(event)}; ${advice}`;
  }

  private faultOfAnnouncement({ event, args }: StatementOf<'announce'>): string | undefined {
    if (!isMoment(event))
      return event.includes(' ')
        ? 'an event of your own has a name of one word, such as `shieldBroken`'
        : undefined;
    const isMarked = event === 'a round ends' && this.marksRoundEnd && args.length === 0;
    return isMarked ? undefined : `psiduel announces ${quote(event)} itself; leave this line out`;
  }
}
