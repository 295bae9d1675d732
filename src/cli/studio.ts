import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import { InputError } from '../experiment/input/problems.js';
import { interrupted } from './exit.js';
import { path, wholeNumber, withForce } from './flags.js';

/** Fixed, since a browser stores the draft under the page's address. */
const PORT = 7746;

interface StudioFlags {
  readonly port?: number;
  readonly out?: string;
  readonly force?: boolean;
}

export function addStudio(program: Command): void {
  const command = program
    .command('studio')
    .description('serve the studio on this computer, to edit rules and see charts in a browser')
    .option('--port <number>', `the port (default: ${PORT}, or any if that is taken)`, wholeNumber)
    .option(
      '-o, --out <folder>',
      'write the studio as static files for any web host, instead of serving it',
      path,
    );
  withForce(command).action(studio);
}

async function studio({ port, out, force }: StudioFlags): Promise<void> {
  const { serve, studioFiles, writeStudio } = await import('../node/studio.js');
  const files = await studioFiles();
  if (out !== undefined) {
    await writeStudio(files, out, force, interrupted);
    return console.log(`Wrote the studio to ${out}. Put that folder on any web host.`);
  }
  const server = await serve(files, port ?? PORT).catch((error: Error) => {
    if (port === undefined) return serve(files, 0);
    throw new InputError(`--port: ${port} cannot be used (${error.message})`);
  });
  interrupted.addEventListener('abort', () => server.close().closeAllConnections());
  console.log(
    `The studio is at http://127.0.0.1:${(server.address() as AddressInfo).port}/ (Ctrl-C stops it)`,
  );
}
