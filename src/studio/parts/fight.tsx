// The user plays one side of a duel.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { SIDE_KEYS } from '../../engine/endings.js';
import { counted, grouped } from '../../engine/words.js';
import type { Choice, Move } from '../../sim/by-hand.js';
import { useJob } from '../model/hooks.js';
import { lossOf, per100, verdictOn } from '../model/moves.js';
import type { Study } from '../model/study.js';
import type { Fight } from '../model/view.js';
import { Blocks } from './blocks.js';
import { Button, Select } from './inputs.js';
import { Failure, Working } from './work.js';

export const FIRST_FIGHT: Fight = { side: 'a', foe: 'best', duel: 1, moves: [] };

const FOES = [
  ['best', 'best play'],
  ['typed', 'its tactic in the study'],
] as const;

/** A line that wraps keeps its indent. */
function Story({ lines }: { readonly lines: readonly string[] }): JSX.Element {
  return (
    <>
      {lines.filter(Boolean).map((line, index) => (
        <p key={index} class="told" style={{ marginLeft: `${line.search(/\S/) / 3}em` }}>
          {line.trim()}
        </p>
      ))}
    </>
  );
}

/** The choice, what came of it, and what it was worth. */
function Made({ move }: { readonly move: Move }): JSX.Element {
  const { about, taken, choices, lines } = move;
  const rows = choices
    .toSorted((left, right) => right.worth - left.worth)
    .map(({ name, worth, chance }) => [name, per100(worth), `${Math.round(100 * chance)}%`]);
  const roundEnd = [...lines, ''].indexOf('');
  const columns = ['Choice', 'Wins less defeats in 100', 'Best play picks it'];
  return (
    <li>
      <div class="move">
        <strong>
          Your {about}: {taken.name}
        </strong>
        <Story lines={lines.slice(0, roundEnd)} />
        <details class={lossOf(move) > 0 ? 'lost' : 'sound'}>
          <summary>{verdictOn(move)}</summary>
          <Blocks blocks={[{ kind: 'table', keys: 1, columns, rows }]} />
        </details>
      </div>
      <Story lines={lines.slice(roundEnd)} />
    </li>
  );
}

interface Props {
  readonly study: Study;
  readonly fight: Fight;
  readonly onFight: (fight: Fight) => void;
}

export function FightView({ study, fight, onFight }: Props): JSX.Element {
  const [search, setSearch] = useState<string>();
  const wanted = useMemo(() => ({ study, ...fight, search }), [study, JSON.stringify(fight), search]);
  const job = useJob('fight', wanted);
  const { told, busy } = job;
  const duel = job.error === undefined ? told?.duel : undefined;
  const made = duel?.moves.map(({ taken }) => taken.id) ?? [];
  const begin = (patch: Partial<Fight>): void => onFight({ ...fight, cell: told?.cell, moves: [], ...patch });
  const choose = ({ id }: Choice): unknown => busy || begin({ moves: [...made, id] });
  const turn = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!duel?.moves.length) return;
    turn.current?.parentElement?.querySelector('.moves > :last-child')?.scrollIntoView({ block: 'start' });
    // The button that was pressed may be gone.
    if (document.activeElement === document.body) turn.current?.focus({ preventScroll: true });
  }, [duel]);
  const lost = duel?.moves.reduce((sum, move) => sum + lossOf(move), 0) ?? 0;

  return (
    <div class="fight" aria-busy={busy}>
      <div class="controls">
        {told && told.matchUps.length > 1 && (
          <Select
            label="Match-up"
            options={told.matchUps}
            value={told.cell}
            onPick={(cell) => begin({ cell })}
          />
        )}
        <Select
          label="You play"
          options={SIDE_KEYS.map((key, side) => [key, told?.names[side] ?? key.toUpperCase()])}
          value={fight.side}
          onPick={(side) => begin({ side })}
        />
        <Select label="Against" options={FOES} value={fight.foe} onPick={(foe) => begin({ foe })} />
      </div>
      <Failure {...job} />
      {busy && search !== undefined && !duel && (
        <Working progress={job.progress} onStop={() => setSearch(undefined)}>
          Working out what each choice is worth
        </Working>
      )}
      {!busy && told?.search && job.error === undefined && (
        <div class="callout">
          What each choice is worth has to be worked out first, which can take a minute or two.
          <Button look="primary" onClick={() => setSearch(told.search)}>
            {fight.moves.length > 0 ? 'Go on with the duel' : 'Get ready'}
          </Button>
        </div>
      )}
      {duel && (
        <>
          <h3>Duel {grouped(fight.duel)}</h3>
          <p class="hint">
            A choice is judged before the dice fall, by your wins less your defeats in 100 such duels, with
            best play from then on.
            {!told?.isSolved && ' That play was learned, so these figures can be off by a few duels in 100.'}
          </p>
          <Story lines={duel.opening} />
          <ol class="moves">
            {duel.moves.map((move, index) => (
              <Made key={`${index} ${move.taken.id}`} move={move} />
            ))}
          </ol>
          {!busy && made.length < fight.moves.length && (
            <p class="warning">
              Under these rules the duel goes another way, so it stops after {counted(made.length, 'move')} of
              your {fight.moves.length}.
            </p>
          )}
          <div class="turn" ref={turn} tabIndex={-1}>
            {duel.next ? (
              <fieldset>
                <legend>
                  {duel.next.isBlind && 'Your foe has chosen in secret. '}Your {duel.next.about}?
                </legend>
                {duel.next.choices.map((choice) => (
                  <Button key={choice.id} label={choice.name} onClick={() => choose(choice)}>
                    {choice.name}
                    {choice.cost !== undefined && <small> costs {choice.cost}</small>}
                  </Button>
                ))}
              </fieldset>
            ) : (
              <p role="status">
                <strong>The duel is over.</strong>{' '}
                {made.length > 0 &&
                  (lost > 0
                    ? `In all, your choices gave up ${Math.round(100 * lost)} in 100.`
                    : 'None of your choices could have been bettered.')}
              </p>
            )}
            <div class="controls">
              <Button
                look="quiet"
                repeats
                disabled={made.length === 0}
                onClick={() => begin({ moves: made.slice(0, -1) })}
              >
                Take back
              </Button>
              <Button look={duel.next ? 'quiet' : 'primary'} onClick={() => begin({ duel: fight.duel + 1 })}>
                Another duel
              </Button>
            </div>
          </div>
        </>
      )}
    </div>
  );
}
