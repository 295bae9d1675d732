import type { Handout } from './handout.js';
import { handoutHtml } from './html.js';
import { handoutMarkdown } from './markdown.js';

/** What writes a handout for a file of this name, if its ending is known. */
export function handoutFormatOf(file: string): ((handout: Handout) => string) | undefined {
  if (/\.html?$/i.test(file)) return handoutHtml;
  return /\.(md|markdown)$/i.test(file) ? handoutMarkdown : undefined;
}
