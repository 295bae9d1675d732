import { readdir, readFile } from 'node:fs/promises';
import type { Server } from 'node:http';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import type { FileSet } from './out-folder.js';
import { OutFolder } from './out-folder.js';

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
};

/** The built page, by file name. */
export async function studioFiles(): Promise<Map<string, Uint8Array>> {
  const folder = new URL('./page/', import.meta.url);
  return new Map(
    await Promise.all(
      (await readdir(folder)).map(async (name) => [name, await readFile(new URL(name, folder))] as const),
    ),
  );
}

/** Writes the page into a folder, and removes the scripts of an earlier one. */
export async function writeStudio(
  files: ReadonlyMap<string, Uint8Array>,
  path: string,
  force?: boolean,
  signal?: AbortSignal,
): Promise<void> {
  const folder = new OutFolder(path, 'studio', force);
  await folder.check([...files.keys()]);
  const fill: FileSet['fill'] = async (stage) => {
    for (const [name, content] of files) await stage(name, content);
  };
  await folder.write({ fill, isStale: () => true }, signal);
}

/** Serves files from memory, so that no request can name any other, and to this computer alone. */
export function serve(files: ReadonlyMap<string, Uint8Array>, port: number): Promise<Server> {
  const server = createServer(({ method, url = '', headers }, response) => {
    const name = url.split('?')[0]?.slice(1) || 'index.html';
    const file = files.get(name);
    // Another site's name can be pointed at this computer, and its pages must not be answered.
    const local = /^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(headers.host ?? '');
    const status = !local
      ? 403
      : method !== 'GET' && method !== 'HEAD'
        ? 405
        : file === undefined
          ? 404
          : 200;
    const type = (status === 200 && TYPES[extname(name)]) || 'text/plain';
    response.writeHead(status, {
      'Content-Type': type,
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-cache',
    });
    response.end(status === 200 ? file : undefined);
  });
  return new Promise((resolve, reject) =>
    server.once('error', reject).listen(port, '127.0.0.1', () => resolve(server)),
  );
}
