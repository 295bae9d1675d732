// Runs commands as a user would, each test in a folder of its own.
import { spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { runCommand } from '../../src/cli/program.js';

export const CLI = resolve('dist/cli/main.js');

export function finished(child) {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return new Promise((done) => child.on('close', (status) => done({ status, ...output })));
}

let lastCommand = Promise.resolve();

/**
 * Loading and warming up are most of a short command's time, so it runs here unless the test is about the process.
 * Commands take turns, since they share the working folder and the streams.
 */
function inThisProcess(folder, args) {
  const ran = lastCommand.then(async () => {
    const output = { stdout: '', stderr: '' };
    const writeTo = (name) => (text, done) => {
      output[name] += text;
      done?.();
      return true;
    };
    const spies = Object.entries({ stdout: 'log', stderr: 'error' }).flatMap(([name, method]) => [
      vi.spyOn(process[name], 'write').mockImplementation(writeTo(name)),
      vi.spyOn(console, method).mockImplementation((line) => writeTo(name)(`${line}\n`)),
    ]);
    const home = process.cwd();
    process.chdir(folder);
    try {
      await runCommand(args);
      return { status: process.exitCode ?? 0, ...output };
    } finally {
      process.exitCode = undefined;
      process.chdir(home);
      for (const spy of spies) spy.mockRestore();
    }
  });
  lastCommand = ran.catch(() => {});
  return ran;
}

/** A folder with the given files in it, where `start` and `shell` run the built command. An object is written as JSON. */
export function workspace(files = {}, cleanUp = onTestFinished) {
  const root = mkdtempSync(join(tmpdir(), 'psiduel-test-'));
  cleanUp(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const start = (args, env = {}) =>
    spawn(process.execPath, [CLI, ...args], { cwd: root, env: { ...process.env, ...env } });
  const space = {
    root,
    path,
    start,
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(
        path(name),
        typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
      );
    },
    read: (name) => readFileSync(path(name), 'utf8'),
    has: (name) => existsSync(path(name)),
    list: (name = '.') => readdirSync(path(name), { recursive: true }).sort(),
    psiduel: (...args) => inThisProcess(root, args),
    shell: (line) =>
      finished(
        spawn('bash', ['-c', `psiduel() { "${process.execPath}" "${CLI}" "$@"; }; ${line}`], { cwd: root }),
      ),
    async json(...args) {
      const { status, stdout, stderr } = await space.psiduel(...args, '--json');
      if (status !== 0) throw new Error(`Status ${status}: ${stderr}`);
      return JSON.parse(stdout);
    },
  };
  for (const [name, content] of Object.entries(files)) space.write(name, content);
  return space;
}

export const DUEL = {
  ruleset: 'dnd3',
  duels: 500,
  both: { points: 30, baseWill: 2 },
  a: { attack: 'psychic-crush', defense: 'thought-shield' },
  b: { attack: 'ego-whip', defense: 'empty-mind' },
};
