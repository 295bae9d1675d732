// Whole Vega-Lite specs.
import type { Chart } from '../document.js';
import { fullTitle } from '../document.js';
import { wrap } from './lettering.js';
import type { Look, Spec } from './theme.js';
import { CAPTION_SIZE, configOf, inks, PADDING, SOURCE_SIZE, TEXT_WIDTH } from './theme.js';

const SCHEMA = 'https://vega.github.io/schema/vega-lite/v6.json';

/** Keeps a legend beside its plot, under any title that the plot has. */
const OWN_LEGEND = { scale: { color: 'independent' } };

/** For a page that sets the title and caption in its own type. */
export function bareSpec({ plot }: Chart, look: Look): Spec {
  return { $schema: SCHEMA, padding: 2, ...plot(look), config: configOf(look) };
}

/** A chart that stands alone: with its title, what was held fixed, the sample and the source. */
export function standaloneSpec(chart: Chart): Spec {
  const { caption, source, plot } = chart;
  const title = fullTitle(chart);
  const look = { width: TEXT_WIDTH };
  const { data, params, ...view } = plot(look);
  const footer = {
    text: wrap(source, look.width, SOURCE_SIZE),
    orient: 'bottom',
    fontSize: SOURCE_SIZE,
    fontWeight: 'normal',
    lineHeight: 14,
  };
  return {
    $schema: SCHEMA,
    description: title,
    padding: PADDING,
    title: {
      // Bold type runs wider.
      text: wrap(title, look.width, 19.5, 4),
      fontSize: 18,
      subtitle: wrap(caption.join(' '), look.width, CAPTION_SIZE),
      subtitleFontSize: CAPTION_SIZE,
      subtitleLineHeight: 17,
      subtitlePadding: 8,
      offset: 14,
    },
    data,
    params,
    // A view has one title, so a second view around the plot carries the source line.
    vconcat: [
      { title: { ...footer, color: inks(look).muted, offset: 14 }, vconcat: [view], resolve: OWN_LEGEND },
    ],
    resolve: OWN_LEGEND,
    config: configOf(look),
  };
}
