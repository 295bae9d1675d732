// What a newcomer can start from: each ruleset's starter, and the bundled experiments.
import { RULESETS } from '../../engine/rulesets/index.js';
import type { Draft } from './draft.js';
import type { Start } from './open.js';
import { startsOf } from './open.js';

export interface Book {
  readonly file: string;
  readonly title: string;
  readonly text: string;
}

export interface Library {
  readonly shelves: readonly { readonly label: string; readonly books: readonly Book[] }[];
  open(file: string): Promise<Start[]>;
  starter(id: string): Promise<Draft>;
}

const STARTER = 'experiment.yaml';

export function libraryOf(examples: readonly Book[]): Library {
  const starters = RULESETS.map(({ facts, starter }) => ({
    file: facts.id,
    title: facts.name,
    text: starter,
  }));
  const texts = new Map(examples.map(({ file, text }) => [file, text]));
  const open = (file: string): Promise<Start[]> => {
    const starter = starters.find((each) => each.file === file);
    // A file with its ruleset's name would be read in place of that ruleset.
    return starter ? startsOf(STARTER, new Map([[STARTER, starter.text]])) : startsOf(file, texts);
  };
  return {
    shelves: [
      { label: 'A ruleset', books: starters },
      { label: 'A study', books: examples },
    ],
    open,
    starter: async (id) => ((await open(id))[0] as Start).draft,
  };
}
