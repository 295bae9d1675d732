import { InputError } from './problems.js';

/** The text of a file that must be text. */
export function textOf(bytes: Uint8Array, source: string): string {
  const text = decodeText(bytes);
  if (text.includes('\0')) throw new InputError([{ place: { source }, message: 'is not a text file' }]);
  return text;
}

/** A file's text, in whichever encoding an editor or a spreadsheet saved it, with plain line ends. */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n');
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a byte order mark, UTF-16 shows in the zero half of its first, ASCII character.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0))
    return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0))
    return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Streaming, because otherwise Node 20 reads Windows-1252 as Latin-1 and loses its dashes and quotes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
