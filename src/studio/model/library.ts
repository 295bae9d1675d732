// What a newcomer can start from: each ruleset's starter, the bundled studies and the cookbook.
import { RULESETS } from '../../engine/rulesets/index.js';
import { studyFrom } from './open.js';
import type { Study } from './study.js';
import { baseName, studyOf } from './study.js';

/** A file of `experiments/`, by its path from there. */
export interface Example {
  readonly path: string;
  readonly title?: string;
  readonly text: string;
}

export interface Shelf {
  readonly label: string;
  readonly starts: readonly { readonly title: string; readonly file?: string; open(): Study }[];
}

/** The first screen. Every entry of the chart and every cost moves some figure of it. */
export const OPENING = studyOf(`name: Which attack beats which defense?
description: Two level 10 psions. B answers with ego whip.
ruleset: dnd3
duels: 100,000
show: [winA, damagePerAttackA]

both:
  class: psion
  level: 10
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }
a: { defense: thought-shield }
b: { attack: ego-whip }

vary:
  a.attack: all
  b.defense: all
`);

export function shelvesOf(examples: readonly Example[]): Shelf[] {
  const texts = new Map(examples.map(({ path, text }) => [path, text]));
  const inFolder = (folder: RegExp): Shelf['starts'] =>
    examples
      .filter(({ path }) => folder.test(path))
      .map(({ path, title = path }) => ({ title, file: baseName(path), open: () => studyFrom(path, texts) }));
  return [
    {
      label: 'A ruleset',
      starts: RULESETS.map(({ facts, starter }) => ({ title: facts.name, open: () => studyOf(starter) })),
    },
    { label: 'A study', starts: inFolder(/^[^/]+\.yaml$/) },
    { label: 'The cookbook', starts: inFolder(/^cookbook\/.*\.yaml$/) },
  ];
}
