import { standaloneSpec } from '../../reports/charts/spec.js';
import { toSvg } from '../../reports/charts/svg.js';
import type { Chart } from '../../reports/document.js';
import { stemOf } from '../../reports/document.js';

export function download(name: string, content: string | Uint8Array | Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content as BlobPart]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function downloadChart(chart: Chart, kind: 'svg' | 'png'): Promise<void> {
  const stem = stemOf(chart.name);
  const svg = await toSvg(standaloneSpec(chart), stem);
  if (kind === 'svg') return download(`${stem}.svg`, svg);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(`${stem}.png`, await canvas.convertToBlob());
}
