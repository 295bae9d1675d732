// The flags that several commands share.
import { join, parse } from 'node:path';
import type { Command } from 'commander';
import { InvalidArgumentError } from 'commander';
import { readWhole } from '../experiment/input/numbers.js';
import type { RunOptions } from '../node/experiment.js';
import { interrupted } from './exit.js';

type Pairs = Readonly<Record<string, string>>;

export interface Flags {
  readonly seed?: string;
  readonly duels?: string;
  readonly precision?: string;
  readonly threads?: number;
  readonly engine?: RunOptions['engine'];
  readonly set?: Pairs;
  readonly out?: string;
  readonly png?: boolean;
  readonly force?: boolean;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export function wholeNumber(typed: string): number {
  const value = readWhole(typed);
  if (value === undefined) throw new InvalidArgumentError('Expected a whole number.');
  return value;
}

export function path(typed: string): string {
  if (typed.trim() === '') throw new InvalidArgumentError('Expected a path.');
  return typed;
}

/** For a repeatable `path=value`. */
export function pairs(typed: string, earlier: Pairs = {}): Pairs {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(typed) ?? [];
  if (key === undefined) throw new InvalidArgumentError('Expected path=value, such as a.points=40.');
  return { ...earlier, [key.trim()]: value };
}

export function withSet(command: Command): Command {
  return command.option(
    '--set <path=value>',
    'override a value in the experiment, such as a.points=40 (repeatable)',
    pairs,
  );
}

export function withSeed(command: Command): Command {
  return withSet(command).option('--seed <seed>', 'any number or text; the same seed rolls the same dice');
}

export function withThreads(command: Command): Command {
  return command.option('--threads <count>', 'worker threads (default: one for each core)', wholeNumber);
}

export function withSampling(command: Command): Command {
  return withThreads(withSeed(command))
    .option('--duels <count>', 'how many duels to play in each match-up, such as 1M')
    .option(
      '--precision <share>',
      'stop a match-up once both win rates are known to within ± this, such as 0.5%',
    )
    .option(
      '--engine <engine>',
      'auto (the default), vector or scalar to roll the dice, or exact to work out the odds',
      (typed) => typed.toLowerCase(),
    );
}

export function withPrinting(command: Command): Command {
  return command
    .option('--json', 'print only the result, as JSON')
    .option('-q, --quiet', 'print nothing but warnings and errors');
}

export function withForce(command: Command): Command {
  return command.option('--force', 'replace files that psiduel did not write, or that you have edited');
}

export function withOutput(command: Command, fallback = 'out/<file’s name>'): Command {
  return withForce(withPrinting(command))
    .option('-o, --out <folder>', `where to write (default: ${fallback}; nowhere with --json)`, path)
    .option('--png', 'also write each chart as a PNG');
}

export function runOptions({ seed, duels, precision, threads, engine, set }: Flags): RunOptions {
  return { seed, duels, precision, threads, engine, set, signal: interrupted };
}

/** Where a command writes, if it does. `suffix` keeps one file's several reports apart. */
export function outFolder(file: string, { out, json }: Flags, suffix = ''): string | undefined {
  return (
    out ?? (json ? undefined : join('out', (parse(file).name.replace(/^\.+$/, '') || 'results') + suffix))
  );
}
