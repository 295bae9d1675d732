// A folder that psiduel shares with its user. A ledger of fingerprints tells which files are psiduel's, and unedited.
import { createReadStream, existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { checkAllWritable, freePath, textAt } from './destination.js';
import { refuseToReplace } from './protect.js';
import type { Content, Stage } from './write.js';
import { attempt, fingerprint, writeTogether } from './write.js';

/** What one kind of folder holds. Names are relative to the folder, with `/` in them. */
export interface Layout {
  readonly ledger: string;
  /** The files that people edit in ways that their wording would not show. */
  readonly editable?: readonly string[];
  /** Whether psiduel wrote a file that the ledger does not list. `read` gives the text of a file in the folder. */
  recognises(name: string, read: (name: string) => string): boolean;
}

export interface FileSet {
  /** Stages the files: those of the folder by name, and any others by path. */
  fill(stage: (name: string, content: Content) => Promise<void>, stageByPath: Stage): Promise<void>;
  /** Whether a file that is left from an earlier set would be taken for one of this set. */
  isStale(name: string): boolean;
  /** Files that may be left though the ledger does not list them. */
  readonly unlisted?: readonly string[];
}

const ENTRY = /^(\w{64}) {2}((?:\.\.\/)?\w[\w.-]*)$/gm;

export class OutFolder {
  private readonly prints = new Map<string, string>();

  constructor(
    readonly path: string,
    private readonly layout: Layout,
    private readonly force = false,
  ) {
    for (const [, print = '', entry = ''] of this.read(layout.ledger).matchAll(ENTRY)) {
      const name = posix.join(posix.dirname(layout.ledger), entry);
      if (!name.startsWith('..')) this.prints.set(name, print);
    }
  }

  private read(name: string): string {
    return textAt(join(this.path, name)) ?? '';
  }

  /** Whether replacing a file would lose anything of the user's. */
  private async isUsers(name: string): Promise<boolean> {
    const text = this.read(name);
    if (text === '') return false;
    if (name === this.layout.ledger) return text.match(ENTRY) === null;
    const print = this.prints.get(name);
    if (print === undefined) return !this.layout.recognises(name, (other) => this.read(other));
    // Git on Windows changes the line endings of a file that nobody has edited.
    const [asItIs, withoutReturns] = [fingerprint(), fingerprint()];
    for await (const chunk of createReadStream(join(this.path, name), { highWaterMark: 1 << 20 })) {
      asItIs.add(chunk);
      withoutReturns.add(Buffer.from(chunk.toString('latin1').replaceAll('\r', ''), 'latin1'));
    }
    return ![asItIs.read(), withoutReturns.read()].includes(print);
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
        : 'was not written by psiduel';
      kept.push([join(this.path, name), why]);
    }
    refuseToReplace(kept);
  }

  /** Only a fingerprint shows that a file is unedited, so one that has none is copied before it is replaced. */
  private async keepCopy(name: string, stage: Stage): Promise<void> {
    if (
      this.force ||
      this.prints.has(name) ||
      !this.layout.editable?.includes(name) ||
      this.read(name) === ''
    )
      return;
    const path = join(this.path, name);
    await stage(freePath(path, 'earlier'), readFileSync(path));
  }

  /** Refuses files that cannot or may not be written. `others` are the paths that are written along with them. */
  async check(names: readonly string[], others: readonly string[] = []): Promise<void> {
    const all = [...names, this.layout.ledger];
    checkAllWritable([...all.map((name) => join(this.path, name)), ...others]);
    await this.protect(all);
  }

  async write({ fill, isStale, unlisted = [] }: FileSet, signal?: AbortSignal): Promise<void> {
    const { ledger } = this.layout;
    const prints = new Map<string, string | undefined>();
    const stale: string[] = [];
    await writeTogether(async (stage) => {
      await fill(async (name, content) => {
        // Again, since the user may have been at work here during a long run.
        await this.protect([name]);
        await this.keepCopy(name, stage);
        prints.set(name, await stage(join(this.path, name), content));
      }, stage);
      for (const name of new Set([...this.prints.keys(), ...unlisted])) {
        const path = join(this.path, name);
        if (prints.has(name) || !existsSync(path)) continue;
        const isOurs = async (): Promise<boolean> =>
          lstatSync(path).isFile() && this.read(name) !== '' && !(await this.isUsers(name));
        if (isStale(name) && (await isOurs())) stale.push(path);
        else prints.set(name, this.prints.get(name));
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
