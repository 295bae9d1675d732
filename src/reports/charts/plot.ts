import type { Estimate } from '../../sim/intervals.js';
import type { Quantity } from '../numbers.js';
import type { Hue, Look, Spec } from './theme.js';

/** A chart without its title, at whatever width its page has room for. */
export type Plot = (look: Look) => Spec;

export interface Dimension {
  readonly label: string;
  /** One for each value. */
  readonly labels: readonly string[];
  /** The values, if they lie on a line. */
  readonly numbers?: readonly number[];
  /** Its values say what they are without its label, as modes do. */
  readonly standalone?: boolean;
}

export interface Point {
  /** Its position on each dimension. */
  readonly at: readonly number[];
  readonly estimate: Estimate | null;
  /** What is printed on it. */
  readonly label: string;
  /** With its interval, for tooltips and screen readers. */
  readonly detail: string;
  /** The axes of a cell that it stands for, as JSON. */
  readonly cell?: string;
}

/** One quantity over some dimensions. */
export interface Grid {
  readonly dimensions: readonly Dimension[];
  readonly points: readonly Point[];
  readonly quantity: Quantity;
  readonly hue: Hue;
}
