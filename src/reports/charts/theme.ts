export interface Look {
  /** In pixels, with the labels. */
  readonly width: number;
  readonly dark?: boolean;
}

/** What a colour stands for. `change` runs both ways from 0. */
export type Hue = 'a' | 'b' | 'draw' | 'amount' | 'length' | 'change';

// From the Okabe–Ito palette, whose colours stay apart under each kind of colour blindness.
export const COLOURS: Readonly<Record<Hue, string>> = {
  a: '#0072b2',
  b: '#d55e00',
  draw: '#b4b9c0',
  amount: '#00836a',
  length: '#8a5a9e',
  change: '#0072b2',
};
export const SERIES = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#7a7f87',
  '#8c6d31',
];
/** A second cue beside colour, which also survives a grey print. */
export const SHAPES = [
  'circle',
  'square',
  'triangle-up',
  'diamond',
  'cross',
  'triangle-down',
  'triangle-right',
  'triangle-left',
];

/** Light to dark, so that they read without any colour at all. */
export const RAMPS: Readonly<Record<Hue, readonly string[]>> = {
  a: ['#f1f6fb', '#8fc0e0', '#1f6fae', '#08306b'],
  b: ['#fdf4ec', '#f7b57c', '#b84e00', '#6e2600'],
  draw: ['#f5f6f7', '#b9bec5', '#666d77', '#2c3138'],
  amount: ['#f0f8f5', '#8ccdb9', '#0b7a63', '#023d31'],
  length: ['#f7f3f9', '#c7add6', '#80519b', '#41205a'],
  change: ['#6e2600', '#b84e00', '#f7b57c', '#f6f6f6', '#8fc0e0', '#1f6fae', '#08306b'],
};
/** From this far along a ramp, white text has the better contrast. */
export const DARK_FROM = 0.56;

const FONT = '"Helvetica Neue", Helvetica, Arial, "Liberation Sans", sans-serif';
export const FONT_SIZE = 13;

/** A chart that stands alone is as wide as a blog's column. */
const BLOG_WIDTH = 680;
export const PADDING = 18;
export const TEXT_WIDTH = BLOG_WIDTH - 2 * PADDING;
export const CAPTION_SIZE = 12.5;
export const SOURCE_SIZE = 10.5;

export function inks({ dark }: Look): Readonly<Record<'paper' | 'text' | 'muted' | 'rule', string>> {
  return dark
    ? { paper: '#1b1f26', text: '#e9ecf1', muted: '#aab2bd', rule: '#363d48' }
    : { paper: '#ffffff', text: '#1c2128', muted: '#565e69', rule: '#e2e5e9' };
}

export function configOf(look: Look): Spec {
  const { paper, text, muted, rule } = inks(look);
  const labels = {
    labelColor: text,
    labelFontSize: FONT_SIZE,
    titleColor: muted,
    titleFontSize: 12,
    titleFontWeight: 'normal',
  };
  return {
    background: paper,
    font: FONT,
    view: { stroke: null },
    axis: {
      ...labels,
      domain: false,
      ticks: false,
      labelPadding: 6,
      titlePadding: 8,
      gridColor: rule,
      labelLimit: 0,
      labelLineHeight: 14,
    },
    axisQuantitative: { labelColor: muted, labelFontSize: 12 },
    legend: { ...labels, orient: 'top', labelLimit: 0, columnPadding: 14, offset: 8 },
    header: {
      labelColor: text,
      labelFontSize: FONT_SIZE,
      labelFontWeight: 'bold',
      labelAnchor: 'start',
      labelPadding: 4,
    },
    text: { color: text, fontSize: FONT_SIZE },
    title: { color: text, subtitleColor: muted, anchor: 'start', frame: 'bounds' },
  };
}

/** Part of a Vega-Lite spec. The tests hold every whole one to Vega-Lite's own schema. */
export type Spec = Readonly<Record<string, unknown>>;
