// Where a path leads, what is there now, and whether it can be written.
import type { Stats } from 'node:fs';
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  mkdtempSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  rmdirSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { LIMITS } from '../engine/limits.js';
import { decodeText } from '../experiment/input/decode.js';
import { InputError } from '../experiment/input/problems.js';
import { codeOf, reasonFor } from './files.js';

/** A `file` is replaced whole. A `stream`, such as a pipe or a device, is written to and stays what it is. */
export type Destination =
  | { readonly kind: 'file'; readonly path: string; readonly stats: Stats | undefined }
  | { readonly kind: 'stream'; readonly path: string; readonly stats: Stats; readonly standard?: 1 | 2 };

/** The path with its links followed, even where they lead to something that is not there yet. */
function followLinks(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  const folder = followLinks(dirname(path));
  const here = join(folder, basename(path));
  return lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink()
    ? followLinks(resolve(folder, readlinkSync(here)))
    : here;
}

/** As bigints, since Windows numbers its files beyond what a double holds. */
function identityOf(file: string | number): string {
  const { dev, ino } =
    typeof file === 'number' ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
  return `${dev}:${ino}`;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw unwritable(path, reasonFor(error));
  }
}

export function destinationOf(path: string): Destination {
  const stats = statsOf(path);
  if (stats?.isDirectory() || /[\\/]$/.test(path)) throw unwritable(path, 'it is a folder');
  if (stats === undefined) return { kind: 'file', path: followLinks(path), stats };
  // The shell may have pointed /dev/stdout or /dev/fd/3 at a log, which must be added to and not replaced.
  const standard = ([1, 2] as const).find((descriptor) => identityOf(descriptor) === identityOf(path));
  return stats.isFile() && standard === undefined && !path.startsWith('/dev/fd/')
    ? { kind: 'file', path: followLinks(path), stats }
    : { kind: 'stream', path, stats, standard };
}

/** Whether writing to one path would change what the other holds. */
export function sameFile(left: string, right: string): boolean {
  if (!existsSync(left) || !existsSync(right)) return followLinks(left) === followLinks(right);
  return identityOf(left) === identityOf(right) && destinationOf(left).kind === 'file';
}

/** The text that writing to `path` would replace, if any. Of a large file, its start and its end. */
export function textAt(path: string): string | undefined {
  const { kind, stats } = destinationOf(path);
  if (kind === 'stream' || !stats?.size) return undefined;
  const bytes = Buffer.alloc(Math.min(stats.size, 2 * LIMITS.fileBytes));
  const half = bytes.length >> 1;
  const rest = bytes.length - half;
  try {
    const file = openSync(path, 'r');
    readSync(file, bytes, 0, half, 0);
    readSync(file, bytes, half, rest, stats.size - rest);
    closeSync(file);
  } catch (error) {
    throw unwritable(path, reasonFor(error));
  }
  return decodeText(bytes).replaceAll('\r\n', '\n');
}

function unwritable(path: string, reason: string): InputError {
  return new InputError([{ place: { source: path }, message: `cannot be written: ${reason}` }]);
}

/** Refuses a path that could not be written, and leaves nothing behind. Call it before the work. */
export function checkWritable(path: string): void {
  const destination = destinationOf(path);
  try {
    if (destination.kind === 'stream') {
      if (destination.standard !== undefined) return;
      if (destination.stats.isSocket()) throw new Error('it is a socket');
      // Opening a pipe to try it would tell its reader that all had been written.
      accessSync(path, constants.W_OK);
      return;
    }
    // Permissions do not tell of a lock, or of a read-only or full disk; only trying does.
    if (destination.stats !== undefined) closeSync(openSync(path, 'r+'));
    let folder = dirname(destination.path);
    while (!existsSync(folder)) folder = dirname(folder);
    rmdirSync(mkdtempSync(join(folder, '.psiduel-')));
  } catch (error) {
    throw unwritable(
      path,
      codeOf(error) === 'ENOENT' ? 'nothing can be made in that folder' : reasonFor(error),
    );
  }
}

/** Checks the paths that one command writes, of which no two may be one file. */
export function checkAllWritable(paths: readonly string[]): void {
  for (const [index, path] of paths.entries()) {
    checkWritable(path);
    const twin = paths.slice(0, index).find((earlier) => sameFile(earlier, path));
    if (twin !== undefined)
      throw unwritable(
        path,
        `${twin === path ? 'it is named twice' : `it is the same file as ${twin}`}, and each output needs its own`,
      );
  }
}

/** `house.label.yaml` for `house.yaml`, with a number after the label if that name is taken. */
export function freePath(beside: string, label: string): string {
  const { dir, name, ext } = parse(beside);
  let path = join(dir, `${name}.${label}${ext}`);
  for (let copy = 2; existsSync(path); copy++) path = join(dir, `${name}.${label}-${copy}${ext}`);
  return path;
}
