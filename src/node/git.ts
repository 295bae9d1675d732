// A file as it was at a git ref.

import { constants } from 'node:buffer';
import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../experiment/input/problems.js';
import { codeOf } from './files.js';

/** The bytes of the file at `path` in the commit that `ref` names, if it was there. */
export async function fileAtRef(
  path: string,
  ref: string,
  signal?: AbortSignal,
): Promise<Buffer | undefined> {
  // Git keeps a link as a link, and the file or its folder may be yet to be written.
  let present = resolve(path);
  while (!existsSync(present)) present = dirname(present);
  const file = join(realpathSync(present), relative(present, resolve(path)));
  const cwd = present === resolve(path) ? dirname(file) : realpathSync(present);
  const git = async (...args: string[]): Promise<Buffer> =>
    (
      await promisify(execFile)('git', args, {
        cwd,
        signal,
        encoding: 'buffer',
        maxBuffer: constants.MAX_LENGTH,
      })
    ).stdout;
  const refusing =
    (message: string) =>
    (error: unknown): never => {
      if (signal?.aborted) throw error;
      const why = codeOf(error) === 'ENOENT' ? 'needs git, which is not installed' : message;
      throw new InputError([{ place: { source: '--against' }, message: why }]);
    };

  await git('rev-parse', '--git-dir').catch((error: { stderr?: Buffer }) =>
    refusing(`git cannot read a repository around ${path} (${String(error.stderr).split('\n')[0]})`)(error),
  );
  const commit = await git('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`).catch(
    refusing(
      `git has no commit \`${ref}\` here. Name a branch, a tag or a commit that has been fetched; in GitHub Actions, check out with \`fetch-depth: 0\`.`,
    ),
  );
  const listed = await git('ls-tree', String(commit).trim(), '--', relative(cwd, file).replaceAll('\\', '/'));
  const blob = /^\d+ blob (\w+)\t/.exec(String(listed))?.[1];
  return blob === undefined ? undefined : git('cat-file', 'blob', blob);
}
