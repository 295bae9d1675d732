import { createRequire } from 'node:module';

/** Condensed, since that runs about as wide as the Helvetica that charts are laid out for. */
const FONTS = ['DejaVuSansCondensed.ttf', 'DejaVuSansCondensed-Bold.ttf'];
const FACE = 'font-family="DejaVu Sans" font-stretch="semi-condensed"';

/** At twice the size, for sharp screens. The font is bundled, so the picture is the same on every machine. */
export async function toPng(svg: string): Promise<Uint8Array> {
  const { renderAsync } = await import('@resvg/resvg-js');
  const { resolve } = createRequire(import.meta.url);
  const font = {
    fontFiles: FONTS.map((file) => resolve(`dejavu-fonts-ttf/ttf/${file}`)),
    // Scripts that DejaVu lacks are worth the wait for the machine's own fonts.
    loadSystemFonts: /[\u0800-\u1cff\u2e80-\u{10ffff}]/u.test(svg),
  };
  // Among the machine's fonts, the chart's own list or the family's name alone could pick a wider face.
  const lettered = svg.replace(/(?<=<text [^>]*)font-family="[^"]*"/g, FACE);
  return (await renderAsync(lettered, { font, fitTo: { mode: 'zoom', value: 2 } })).asPng();
}
