// The zip file that a workbook is, and the XML files in it.
import { Unzip, UnzipInflate, unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { LIMITS } from '../../../engine/limits.js';
import type { Pacer } from '../../pause.js';
import { refusal } from './worksheet.js';

/** By their paths, in lower case. Each is in the pieces that it was unpacked in. */
export type Archive = ReadonlyMap<string, readonly Uint8Array[]>;

const MB = 1024 * 1024;
/** Deflate expands a byte to about a thousand at most. */
const PACKED_PIECE = 2048;
const XML_PIECE = 64 * 1024;

/** With no worker, which the studio's content policy would block. */
export async function unpack(bytes: Uint8Array, source: string, pacer: Pacer): Promise<Archive> {
  const tooLarge = (size: string): Error =>
    refusal(
      { source },
      `is ${size} unpacked, and the limit is ${LIMITS.unpackedBytes / MB} MB; copy the table to a new workbook, or save its sheet as CSV`,
    );
  let declared = 0;
  unzipSync(bytes, {
    filter: ({ originalSize }) => {
      declared += originalSize;
      return false;
    },
  });
  if (declared > LIMITS.unpackedBytes) throw tooLarge(`${Math.ceil((declared / MB) * 10) / 10} MB`);

  // The declared sizes may be false, so what comes out is counted too.
  let size = 0;
  const archive = new Map<string, Uint8Array[]>();
  const unzip = new Unzip((file) => {
    const pieces: Uint8Array[] = [];
    archive.set(file.name.replaceAll('\\', '/').toLowerCase(), pieces);
    file.ondata = (error, piece) => {
      if (error) throw error;
      size += piece.length;
      pieces.push(piece);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += PACKED_PIECE) {
    unzip.push(bytes.subarray(at, at + PACKED_PIECE), at + PACKED_PIECE >= bytes.length);
    if (size > LIMITS.unpackedBytes) throw tooLarge(`more than ${LIMITS.unpackedBytes / MB} MB`);
    if (pacer.due()) await pacer.pause();
  }
  return archive;
}

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Elements are named without their prefix. */
export interface Listener {
  open?(name: string, attributes: Attributes, parent: string | undefined): void;
  /** `text` is what stands just before the end of the element. */
  close?(name: string, text: string, parent: string | undefined): void;
}

const DEEPEST = 100;

/** Reads until `isEnough`, and then goes on from there when it is called again. It builds no tree. */
export function xmlReader(
  pieces: readonly Uint8Array[],
  listener: Listener,
  pacer: Pacer,
): (isEnough?: () => boolean) => Promise<void> {
  const parser = new SaxesParser({ xmlns: false, position: false });
  const parents: string[] = [];
  let text = '';
  parser.on('opentag', (tag) => {
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    listener.open?.(name, tag.attributes, parents.at(-1));
    if (parents.push(name) > DEEPEST) parser.fail('nested too deep');
    text = '';
  });
  for (const event of ['text', 'cdata'] as const)
    parser.on(event, (more) => {
      text += more;
    });
  parser.on('closetag', () => {
    const name = parents.pop() ?? '';
    listener.close?.(name, text, parents.at(-1));
    text = '';
  });

  function* steps(): Generator<void> {
    const decoder = new TextDecoder();
    for (const piece of pieces)
      for (let at = 0; at < piece.length; at += XML_PIECE)
        yield void parser.write(decoder.decode(piece.subarray(at, at + XML_PIECE), { stream: true }));
    if (pieces.length > 0) parser.close();
  }
  const rest = steps();
  return async (isEnough) => {
    while (!isEnough?.() && !rest.next().done) if (pacer.due()) await pacer.pause();
  };
}
