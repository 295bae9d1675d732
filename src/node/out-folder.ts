// A folder that psiduel shares with its user. A ledger of fingerprints tells which files are psiduel's, and unedited.
import { createReadStream, existsSync, lstatSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { checkAllWritable, textAt } from './destination.js';
import { refuseToReplace } from './protect.js';
import type { Content, Stage } from './write.js';
import { attempt, fingerprint, writeTogether } from './write.js';

/** Where each kind of folder keeps its ledger. Names are relative to the folder, with `/` in them. */
const LEDGERS = { report: 'charts/.psiduel-charts', studio: '.psiduel-studio' };

export interface FileSet {
  /** Stages the files: those of the folder by name, and any others by path. */
  fill(stage: (name: string, content: Content) => Promise<void>, stageByPath: Stage): Promise<void>;
  /** Whether a file that is left from an earlier set would be taken for one of this set. */
  isStale(name: string): boolean;
}

const ENTRY = /^(\w{64}) {2}((?:\.\.\/)?\w[\w.-]*)$/gm;

export class OutFolder {
  private readonly ledger: string;
  private readonly prints = new Map<string, string>();

  constructor(
    readonly path: string,
    kind: keyof typeof LEDGERS,
    private readonly force = false,
  ) {
    this.ledger = LEDGERS[kind];
    for (const [, print = '', entry = ''] of this.read(this.ledger).matchAll(ENTRY)) {
      const name = posix.join(posix.dirname(this.ledger), entry);
      if (!name.startsWith('..')) this.prints.set(name, print);
    }
  }

  /** Whether the ledger leaves a file out. A copy of a folder may have no ledger, and then nothing is known. */
  disowns(name: string): boolean {
    return this.prints.size > 0 && !this.prints.has(name);
  }

  private read(name: string): string {
    return textAt(join(this.path, name)) ?? '';
  }

  /** Whether replacing a file would lose anything of the user's. */
  private async isUsers(name: string): Promise<boolean> {
    const text = this.read(name);
    if (text === '') return false;
    if (name === this.ledger) return text.match(ENTRY) === null;
    const print = this.prints.get(name);
    if (print === undefined) return true;
    // Git on Windows changes the line endings of a file that nobody has edited.
    const withoutReturns = (chunk: Buffer): Buffer =>
      Buffer.from(chunk.toString('latin1').replaceAll('\r', ''), 'latin1');
    return (await this.printOf(name)) !== print && (await this.printOf(name, withoutReturns)) !== print;
  }

  private async printOf(name: string, change = (chunk: Buffer): Buffer => chunk): Promise<string> {
    const print = fingerprint();
    for await (const chunk of createReadStream(join(this.path, name), { highWaterMark: 1 << 20 }))
      print.add(change(chunk));
    return print.read();
  }

  async mayReplace(name: string): Promise<boolean> {
    return this.force || !(await this.isUsers(name));
  }

  private async protect(names: readonly string[]): Promise<void> {
    const kept: [string, string][] = [];
    for (const name of names) {
      if (await this.mayReplace(name)) continue;
      const why = this.prints.has(name)
        ? 'has been edited since psiduel wrote it'
        : `is not in ${this.ledger}, the list of what psiduel wrote here`;
      kept.push([join(this.path, name), why]);
    }
    refuseToReplace(kept);
  }

  /** Refuses files that cannot or may not be written. `others` are the paths that are written along with them. */
  async check(names: readonly string[], others: readonly string[] = []): Promise<void> {
    const all = [...names, this.ledger];
    checkAllWritable([...all.map((name) => join(this.path, name)), ...others]);
    await this.protect(all);
  }

  async write({ fill, isStale }: FileSet, signal?: AbortSignal): Promise<void> {
    const { ledger } = this;
    const prints = new Map<string, string | undefined>();
    const stale: string[] = [];
    await writeTogether(async (stage) => {
      await fill(async (name, content) => {
        // Again, since the user may have been at work here during a long run.
        await this.protect([name]);
        prints.set(name, await stage(join(this.path, name), content));
      }, stage);
      for (const [name, print] of this.prints) {
        const path = join(this.path, name);
        if (prints.has(name) || !existsSync(path)) continue;
        if (!isStale(name)) prints.set(name, print);
        else if (lstatSync(path).isFile() && this.read(name) !== '' && !(await this.isUsers(name)))
          stale.push(path);
      }
      const entries = [...prints]
        .sort()
        .flatMap(([name, print]) =>
          print === undefined ? [] : [`${print}  ${posix.relative(posix.dirname(ledger), name)}\n`],
        );
      await stage(join(this.path, ledger), entries);
    }, signal);
    for (const path of stale) attempt(() => rmSync(path));
  }
}
