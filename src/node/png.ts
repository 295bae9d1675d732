import { createRequire } from 'node:module';

/** Condensed, since that runs about as wide as the Helvetica that charts are laid out for. */
const FONTS = ['DejaVuSansCondensed.ttf', 'DejaVuSansCondensed-Bold.ttf'];

/** At twice the size, for sharp screens. The font is bundled, so the picture is the same on every machine. */
export async function toPng(svg: string): Promise<Uint8Array> {
  const { renderAsync } = await import('@resvg/resvg-js');
  const { resolve } = createRequire(import.meta.url);
  const family = 'DejaVu Sans Condensed';
  const font = {
    fontFiles: FONTS.map((file) => resolve(`dejavu-fonts-ttf/ttf/${file}`)),
    // Scripts that DejaVu lacks are worth the wait for the machine's own fonts.
    loadSystemFonts: /[\u0800-\u0fff\u2e80-\u{10ffff}]/u.test(svg),
    defaultFontFamily: family,
    sansSerifFamily: family,
  };
  return (await renderAsync(svg, { font, fitTo: { mode: 'zoom', value: 2 } })).asPng();
}
