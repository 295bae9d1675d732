import type { Command } from 'commander';
import { printable } from '../reports/words.js';
import type { Story, Summary } from '../sim/replay.js';
import { interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { pairs, runOptions, wholeNumber, withSeed } from './flags.js';
import { printPieces } from './output.js';

interface ReplayFlags extends Flags {
  readonly duel: number;
  readonly where?: Readonly<Record<string, string>>;
}

export function addReplay(program: Command): void {
  const command = program
    .command('replay')
    .description('tell one duel roll by roll')
    .argument('<file>', 'the experiment')
    .option('--duel <number>', 'which duel, counted from 1', wholeNumber, 1)
    .option(
      '--where <path=value>',
      'pick the match-up by a value under `vary`, such as a.attack=ego-whip (repeatable)',
      pairs,
    )
    .option('--json', 'print the duel as JSON');
  withSeed(command).action(replay);
}

async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const { cellToReplay, readStory } = await import('../node/replay.js');
  const { nameCell } = await import('../experiment/plan/warnings.js');
  const { storyOf } = await import('../sim/replay.js');
  const { duel, where } = flags;
  const cell = await cellToReplay(file, duel, { ...runOptions(flags), where });
  const story = storyOf(cell, duel);
  // The summary comes before the lines, so the duel is played twice rather than kept in memory.
  if (flags.json) return printPieces(asJson(await readStory(storyOf(cell, duel), interrupted), story));
  const heading = [`Duel ${duel}`, `seed ${cell.settings.seed}`, nameCell(cell.axes)].filter(Boolean);
  return printPieces(asText(heading.join(', '), story));
}

function* asText(heading: string, story: Story): Generator<string> {
  // It waits for the first lines, so that a duel that cannot be told prints only its error.
  const waiting = [heading];
  for (const lines of story)
    yield [...waiting.splice(0), ...lines].map((line) => `${printable(line)}\n`).join('');
}

/** The library's `Replay`, laid out as `printJson` would have it. */
function* asJson(summary: Summary, story: Story): Generator<string> {
  yield JSON.stringify(summary, null, 2).replace(/\n}$/, ',\n  "lines": [');
  let comma = '';
  for (const lines of story) {
    if (lines.length === 0) continue;
    yield comma + lines.map((line) => `\n    ${JSON.stringify(line)}`).join(',');
    comma = ',';
  }
  yield '\n  ]\n}\n';
}
