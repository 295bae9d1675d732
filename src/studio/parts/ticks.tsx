import type { JSX } from 'preact';
import { findName } from '../../engine/names.js';

interface Props {
  readonly label: string;
  readonly options: readonly string[];
  readonly words: (option: string) => string;
  readonly value: unknown;
  /** The word that may stand for every option. */
  readonly all?: string;
  readonly onPick: (picked: readonly string[] | string) => void;
}

/** A list of words, as a box to tick for each. One that is not among the options has a box too, so that it can be taken out. */
export function Ticks({ label, options, words, value, all, onPick }: Props): JSX.Element {
  const isAll = all !== undefined && value === all;
  const picked = isAll
    ? []
    : [value ?? []].flat().map((each) => findName(String(each), options) ?? String(each));
  const box = (name: string, checked: boolean, toggled: readonly string[] | string): JSX.Element => (
    <label key={name}>
      <input type="checkbox" checked={checked} onChange={() => onPick(toggled)} /> {name}
    </label>
  );
  return (
    <fieldset class="ticks" aria-label={label}>
      {all !== undefined && box(all, isAll, isAll ? [] : all)}
      {!isAll &&
        [...new Set([...options, ...picked])].map((option) =>
          box(
            words(option),
            picked.includes(option),
            picked.includes(option) ? picked.filter((each) => each !== option) : [...picked, option],
          ),
        )}
    </fieldset>
  );
}
