import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from 'vega';
import type { TopLevelSpec } from 'vega-lite';
import { bareSpec } from '../../reports/charts/spec.js';
import type { Spec } from '../../reports/charts/theme.js';
import type { Chart } from '../../reports/document.js';
import { downloadChart } from '../model/downloads.js';
import { Download } from './download.js';
import { NotLoaded } from './work.js';

/** Hears of a click on a cell, by its axes as JSON. */
export type OnCell = (axes: string) => void;

/** They load beside the first duels. A chart says so if they cannot. */
const LIBRARIES = Promise.all([import('vega'), import('vega-lite')]);
LIBRARIES.catch(() => {});

/** One chart at a time, each in a task of its own, so that typing never waits for all of them. */
const waiting = new Map<object, () => Promise<void>>();
let drawing = false;

async function drawWaiting(): Promise<void> {
  for (const [key, draw] of waiting) {
    await draw();
    if (waiting.get(key) === draw) waiting.delete(key);
    await new Promise((resume) => setTimeout(resume));
  }
  if (waiting.size > 0) return drawWaiting();
  drawing = false;
}

function showTip(event: MouseEvent | null, text: unknown): void {
  const tip = document.getElementById('tip') as HTMLElement;
  tip.hidden = !text;
  if (event === null) return;
  tip.textContent = String(text ?? '');
  tip.style.left = `${Math.max(4, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${event.clientY + 16}px`;
}

class Canvas {
  private view: View | undefined;
  private frame = '';
  onCell: OnCell | undefined;

  /** Where only the figures differ, the compiled view is kept. */
  async draw(element: HTMLElement, { data, ...rest }: Spec): Promise<void> {
    const [vega, { compile }] = await LIBRARIES;
    const frame = JSON.stringify(rest);
    if (this.view === undefined || frame !== this.frame) {
      this.close();
      const { spec } = compile({ ...rest, data: { name: 'figures' } } as unknown as TopLevelSpec);
      this.view = new vega.View(vega.parse(spec), { renderer: 'svg', container: element, hover: true });
      this.view.tooltip((_handler, event, _item, text) => showTip(event, text));
      this.view.addEventListener(
        'click',
        (_event, item) => item?.datum?.cell && this.onCell?.(item.datum.cell),
      );
      this.view.addEventListener('pointerover', (_event, item) =>
        element.classList.toggle('leads', Boolean(item?.datum?.cell && this.onCell)),
      );
      this.frame = frame;
    }
    await this.view
      .data('figures', structuredClone((data as { values: object[] }).values))
      .resize()
      .runAsync();
    element.style.visibility = '';
    element.dispatchEvent(new Event('drawn', { bubbles: true }));
  }

  close(): void {
    this.view?.finalize();
  }
}

const DARK = matchMedia('(prefers-color-scheme: dark)');

export function ChartView({
  chart,
  onCell,
}: {
  readonly chart: Chart;
  readonly onCell?: OnCell;
}): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [canvas] = useState(() => new Canvas());
  const [look, setLook] = useState({ width: 0, dark: DARK.matches });
  const [isNear, setNear] = useState(false);
  const [hasFailed, setFailed] = useState(false);
  const drawn = useRef<unknown[]>([]);
  canvas.onCell = onCell;

  useLayoutEffect(() => {
    const measure = (): void => {
      const [width, dark] = [Math.floor(box.current?.clientWidth ?? 0) - 8, DARK.matches];
      setLook((last) => (last.width === width && last.dark === dark ? last : { width, dark }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(box.current as Element);
    // A study can have dozens of charts, and an edit must not wait for those that are out of sight.
    const sight = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), {
      root: box.current?.closest('.results'),
      rootMargin: '200px',
    });
    sight.observe(box.current as Element);
    DARK.addEventListener('change', measure);
    measure();
    return () => {
      observer.disconnect();
      sight.disconnect();
      DARK.removeEventListener('change', measure);
      waiting.delete(canvas);
      canvas.close();
    };
  }, [canvas]);

  useLayoutEffect(() => {
    const element = box.current;
    if (element === null || look.width <= 0 || (drawn.current[0] === chart && drawn.current[1] === look))
      return;
    // Until it is drawn it must not show the figures of another study under this one's title.
    element.style.visibility = isNear ? element.style.visibility : 'hidden';
    if (!isNear) return;
    drawn.current = [chart, look];
    waiting.set(canvas, () =>
      canvas.draw(element, bareSpec(chart, look)).then(
        () => setFailed(false),
        () => setFailed(true),
      ),
    );
    if (!drawing) queueMicrotask(drawWaiting);
    drawing = true;
  }, [canvas, chart, look, isNear]);

  return (
    <figure>
      <figcaption>
        <strong>{chart.title}</strong>
        {(['png', 'svg'] as const).map((kind) => (
          <Download
            key={kind + chart.name}
            label={`Download ${chart.title} as ${kind.toUpperCase()}`}
            onSave={() => downloadChart(chart, kind)}
          >
            {kind.toUpperCase()}
          </Download>
        ))}
      </figcaption>
      {hasFailed && <NotLoaded what="This chart" />}
      <div class="plot" ref={box} />
      <small>{[...chart.caption, chart.source].join(' ')}</small>
      {chart.notes?.[0] && (
        <details class="notes">
          <summary>More about this chart</summary>
          <small>{chart.notes.join(' ')}</small>
        </details>
      )}
    </figure>
  );
}
