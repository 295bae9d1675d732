import type { Command } from 'commander';
import { printable } from '../reports/words.js';
import type { Flags } from './flags.js';
import { pairs, runOptions, wholeNumber, withSeed } from './flags.js';
import { printJson } from './output.js';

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
    .option('--where <path=value>', 'pick the cell by an axis (repeatable)', pairs)
    .option('--json', 'print the duel as JSON');
  withSeed(command).action(replay);
}

async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const library = await import('../node/replay.js');
  const { nameCell } = await import('../experiment/plan/warnings.js');
  const { StoppedDuel } = await import('../sim/replay.js');
  const print = ({ duel, seed, axes, lines }: InstanceType<typeof StoppedDuel>['told']): void => {
    const heading = [`Duel ${duel}`, `seed ${seed}`, nameCell(axes)].filter(Boolean).join(', ');
    console.log([heading, ...lines].map(printable).join('\n'));
  };
  try {
    const told = await library.replay(file, flags.duel, { ...runOptions(flags), where: flags.where });
    return flags.json ? printJson(told) : print(told);
  } catch (error) {
    if (error instanceof StoppedDuel && !flags.json) print(error.told);
    throw error;
  }
}
