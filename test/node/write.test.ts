import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, linkSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { checkAllWritable, checkWritable } from '../../src/node/destination.js';
import { writeTogether, writeWhole } from '../../src/node/write.js';
import { workspace } from '../support/cli.js';

test('pieces of any size and alphabet are written in order', async () => {
  const space = workspace();
  const pieces = [...Array(9).fill('’'.repeat(100_001)), '', 'é'.repeat(700_000), 'end 🎲'];
  await writeWhole(space.path('long'), pieces);
  expect(space.read('long') === pieces.join('')).toBe(true);
});

describe('a link is written through', () => {
  test('to a file, which keeps its permissions', async () => {
    const space = workspace({ 'site/page': 'old' });
    chmodSync(space.path('site/page'), 0o640);
    symlinkSync('site/page', space.path('soft'));
    await writeWhole(space.path('soft'), 'new');
    expect(lstatSync(space.path('soft')).isSymbolicLink()).toBe(true);
    expect([space.read('site/page'), statSync(space.path('site/page')).mode & 0o777]).toEqual(['new', 0o640]);
    expect(space.list()).toEqual(['site', 'site/page', 'soft']);
  });

  test('to a file or a folder that is not there yet', async () => {
    const space = workspace();
    symlinkSync('site/page', space.path('file'));
    symlinkSync('elsewhere', space.path('folder'));
    checkAllWritable([space.path('file'), space.path('folder/page')]);
    await writeWhole(space.path('file'), 'one');
    await writeWhole(space.path('folder/page'), 'two');
    expect([space.read('site/page'), space.read('elsewhere/page')]).toEqual(['one', 'two']);
  });

  test('if it is a hard one', async () => {
    const space = workspace({ first: 'old' });
    linkSync(space.path('first'), space.path('second'));
    await writeWhole(space.path('second'), 'new');
    expect(space.read('first')).toBe('new');
  });

  test('but not in a circle, nor twice to one file', () => {
    const space = workspace();
    symlinkSync('loop', space.path('loop'));
    symlinkSync('page', space.path('link'));
    expect(() => checkWritable(space.path('loop'))).toThrow(/circle/);
    expect(() => checkAllWritable([space.path('page'), space.path('link')])).toThrow(/same file/);
  });
});

describe('a pipe', () => {
  const LONG = 'x'.repeat(300_000);
  const pipe = () => {
    const path = workspace().path('pipe');
    execFileSync('mkfifo', [path]);
    checkWritable(path);
    return path;
  };

  test('gets all that is written, and stays a pipe', async () => {
    const path = pipe();
    const [, read] = await Promise.all([writeWhole(path, LONG), readFile(path, 'utf8')]);
    expect([read === LONG, statSync(path).isFIFO()]).toEqual([true, true]);
  });

  test('may be closed by its reader', async () => {
    const path = pipe();
    const closing = open(path).then((reader) => reader.close());
    await expect(Promise.all([writeWhole(path, LONG), closing])).resolves.toHaveLength(2);
  });

  test('that nobody reads is given up on a signal', async () => {
    await expect(writeWhole(pipe(), LONG, AbortSignal.timeout(30))).rejects.toThrow(/aborted/);
  });
});

test('a device stays a device, and a full one leaves the other files as they were', async ({ skip }) => {
  const space = workspace({ page: 'old' });
  // Linux's numbers for the null and the full device. Only root may make one.
  const made = (name, minor) => spawnSync('mknod', [space.path(name), 'c', '1', minor]).status === 0;
  skip(process.platform !== 'linux' || !made('null', '3') || !made('full', '7'));
  checkAllWritable([space.path('null'), space.path('null')]);
  await writeWhole(space.path('null'), 'gone');
  expect(statSync(space.path('null')).isCharacterDevice()).toBe(true);
  const both = writeTogether(async (stage) => {
    for (const name of ['page', 'full']) await stage(space.path(name), 'new');
  });
  await expect(both).rejects.toThrow(/full could not be written: the disk is full/);
  expect(space.read('page')).toBe('old');
});

test('if one file cannot be put in place, the earlier set stays whole', async () => {
  const space = workspace({ first: 'old', linked: 'old', locked: 'old' });
  linkSync(space.path('linked'), space.path('twin'));
  const before = space.list();
  const writing = writeTogether(async (stage) => {
    for (const name of ['first', 'linked', 'new/fresh', 'locked']) await stage(space.path(name), 'new');
    // No system lets a file take a folder's place, as Windows lets none take a locked file's.
    rmSync(space.path('locked'));
    mkdirSync(space.path('locked'));
  });
  await expect(writing).rejects.toThrow(/locked could not be written.*as they were/);
  expect(['first', 'linked', 'twin'].map(space.read)).toEqual(['old', 'old', 'old']);
  expect(space.list()).toEqual(before);
});
