// A chart that is posted alone has two lines for its caption and one for its source. The rest goes in the page.
import { inWords } from '../engine/words.js';
import { textWidth, wrap } from './charts/lettering.js';
import { CAPTION_SIZE, SOURCE_SIZE, TEXT_WIDTH } from './charts/theme.js';
import type { Chart } from './document.js';
import type { Panel } from './panel.js';

const CAPTION_LINES = 2;

const fits = (parts: readonly string[]): boolean =>
  wrap(parts.join(' '), TEXT_WIDTH, CAPTION_SIZE).length <= CAPTION_LINES;

/**
 * `characters` says who fights and how, in several versions from the longest to the shortest. The first of the `notes`
 * has priority over a longer version, and the others are added while there is room.
 */
export function fitCaption(
  characters: readonly string[],
  notes: readonly string[],
  own?: string,
): Pick<Chart, 'caption' | 'notes'> {
  const said = notes.filter(Boolean);
  const start = own === undefined ? [] : [own];
  const shortest = characters.at(-1) ?? '';
  const chosen =
    characters.find((each) => fits([...start, each, ...said.slice(0, 1)])) ??
    (fits([...start, shortest])
      ? shortest
      : own === undefined
        ? cut(shortest, CAPTION_LINES, CAPTION_SIZE)
        : '');
  const caption = [...start, chosen].filter(Boolean);
  const unsaid = (characters[0] ?? '').split(/(?<=\.) /).filter((sentence) => !chosen.includes(sentence));
  const rest = unsaid.length > 0 ? [unsaid.join(' ')] : [];
  for (const note of said) (fits([...caption, note]) ? caption : rest).push(note);
  return { caption, notes: rest };
}

const cut = (words: string, lines: number, size: number): string =>
  wrap(words, TEXT_WIDTH - 2 * size, size, lines).join(' ');

/** The first that fits on one line. */
export function fitSource(choices: readonly string[]): string {
  return (
    choices.find((each) => textWidth(each, SOURCE_SIZE) <= TEXT_WIDTH) ??
    cut(choices.at(-1) ?? '', 1, SOURCE_SIZE)
  );
}

export const isTactic = (trait: string): boolean =>
  /^(attacks with|never attacks|defends with|raises no defense|plays|draws one of|sets|stacks|calls)\b/.test(
    trait,
  );

const LONGEST_TACTIC = 48;

/** A long tactic is shortened to its kind: `attacks with a list of modes`. */
export function shortTactic(trait: string): string {
  if (trait.length <= LONGEST_TACTIC) return trait;
  const kind = / if | then |; or else /.test(trait)
    ? 'a list of modes'
    : trait.endsWith('at random')
      ? 'modes at random'
      : 'a mix of modes';
  return trait.replace(/^(\w+ with) .*/s, `$1 ${kind}`);
}

/** What kind of character it is: `level 10 psion`, or only `psion` where its level is an axis. */
export function identityOf(panel: Panel, side: 'a' | 'b'): string | undefined {
  const first = panel.shared((cell) => cell[side].traits[0]);
  const calling = panel.shared(({ [side]: { fields } }) => ('monster' in fields ? undefined : fields.class));
  const isNumberAlone = first === undefined || (/\d/.test(first) && !first.startsWith('level'));
  if (isNumberAlone && typeof calling === 'string') {
    const isItsName = panel.names[side === 'a' ? 0 : 1].toLowerCase() === inWords(calling);
    return isItsName ? undefined : inWords(calling);
  }
  if (first === undefined || isTactic(first)) return undefined;
  return /^level \d+$/.test(first) ? `${first} character` : first;
}

const withIdentity = (identity: string | undefined, traits: string[]): string[] =>
  identity === undefined ? traits : [identity, ...traits.filter((trait) => !identity.startsWith(trait))];

/** For `fitCaption`: descriptions of what no axis changes, from the fullest to the shortest. */
export function charactersOf(panel: Panel): string[] {
  const identities = { a: identityOf(panel, 'a'), b: identityOf(panel, 'b') };
  const told = (keep: (traits: string[]) => string[], setting: 'all' | 'unusual'): string =>
    panel.heldFixed((side) => withIdentity(identities[side], keep(panel.traits(side))), setting).join(' ');
  return [
    told((traits) => traits, 'all'),
    told((traits) => traits.filter((trait) => isTactic(trait) || / (points?|psp)$/.test(trait)), 'unusual'),
    told((traits) => traits.filter(isTactic), 'unusual'),
    told((traits) => traits.filter(isTactic).map(shortTactic), 'unusual'),
  ];
}
