// Whole Vega-Lite specs.
import type { Chart } from '../document.js';
import { wrap } from './lettering.js';
import type { Look, Spec } from './theme.js';
import { configOf, inks } from './theme.js';

const SCHEMA = 'https://vega.github.io/schema/vega-lite/v6.json';

/** The width of a blog's column. */
export const BLOG_WIDTH = 680;
const PADDING = 18;

/** For a page that sets the title and caption in its own type. */
export function bareSpec({ plot }: Chart, look: Look): Spec {
  return { $schema: SCHEMA, padding: 2, ...plot(look), config: configOf(look) };
}

/** A chart that stands alone: with its title, what was held fixed, the sample and the source. */
export function standaloneSpec({ title, caption, source, plot }: Chart): Spec {
  const look = { width: BLOG_WIDTH - 2 * PADDING };
  const { data, params, ...view } = plot(look);
  const footer = {
    text: wrap(source, look.width, 11),
    orient: 'bottom',
    fontSize: 11,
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
      subtitle: wrap(caption.join(' '), look.width, 12.5),
      subtitleFontSize: 12.5,
      subtitleLineHeight: 17,
      subtitlePadding: 8,
      offset: 14,
    },
    data,
    params,
    // A view has one title, so a second view around the plot carries the source line.
    vconcat: [{ title: { ...footer, color: inks(look).muted, offset: 14 }, vconcat: [view] }],
    config: configOf(look),
  };
}
