import { Resvg } from '@resvg/resvg-js';
import { expect, test } from 'vitest';
import { reportOn } from '../../src/node/report-on.js';
import { run } from '../support/run.js';

/** The colours in the last few columns of a picture. */
function coloursAtRightEdge(png) {
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const image = `<image x="${12 - width}" width="${width}" height="${height}" href="data:image/png;base64,${png.toString('base64')}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="12" height="${height}">${image}</svg>`;
  const { pixels } = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  return [...new Set(pixels.toString('hex').match(/.{8}/g))];
}

test.each([
  ['灵能大师张三丰', '夺心魔'],
  ['ЖЕЛЕЗНЫЙ ЩИТ ШАМАНА ЮЖНЫХ ШИРОТ И МОЩНЫЙ ДУХ ЖЁЛТЫХ ДЮН', 'ПОЖИРАТЕЛЬ МЫШЛЕНИЯ'],
])('a caption that names %s stays within its PNG', async (nameA, nameB) => {
  const results = await run({
    ruleset: 'dnd3',
    duels: 2000,
    both: { class: 'psion', level: 10 },
    a: { name: nameA, defense: 'thought-shield' },
    b: { name: nameB, attack: 'ego-whip' },
    vary: { 'a.attack': 'all' },
  });
  expect(coloursAtRightEdge(await reportOn(results).chart(`${nameA} wins`).toPng())).toEqual(['ffffffff']);
});
