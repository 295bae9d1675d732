// Numbers that can be read two ways. Each function gives both readings, or `undefined` where there is one.
import type { Field } from '../../engine/fields.js';
import { quote } from '../../engine/suggest.js';
import type { Node } from './node.js';
import { readNumber } from './numbers.js';
import { dieFor, readRange } from './stat-block.js';

const takesFractions = ({ kind }: Field): boolean => kind === 'decimal' || kind === 'distance';

/** Where the decimal mark is a comma, `1.000` is a thousand and `1,250` is one and a quarter. */
export function numberDoubt(text: string, field: Field): string | undefined {
  const rise =
    field.kind === 'decimal' && field.default === 1 && /^\+.*%$/.test(text) ? readNumber(text) : undefined;
  if (rise !== undefined)
    return `${quote(text)} could be ${rise} or ${Number((1 + rise).toPrecision(12))}; write the one that is meant`;
  const [, whole, mark, digits = ''] = /^\+?([1-9]\d{0,2})([.,])(\d{3})(?![\d,.])/.exec(text.trim()) ?? [];
  if (whole === undefined || !takesFractions(field)) return undefined;
  const [small, large] = [Number(`${whole}.${digits}`), Number(whole + digits)];
  // Few would end a fraction in 0, and a distance in thousands is ordinary.
  if (mark === '.' ? !digits.endsWith('0') : field.kind === 'distance') return undefined;
  return `${quote(text)} could be ${small} or ${large}; write the one that is meant`;
}

/** A range where it is not read as one, which a formula would take for a subtraction. */
export function rangeDoubt(text: string, field: Field): string | undefined {
  const [, typed = ''] = /(?:^|[(+] *)(\d+[-–]\d+)(?![\d.]| *[*/d])/i.exec(text) ?? [];
  const range = field.formula === 'any' && readRange(typed);
  return range
    ? `${quote(typed)} could be a range or a subtraction; write \`${dieFor(range)}\` to roll it, or else the difference`
    : undefined;
}

/** Where a list of `item` may stand: `50,100`, or `[0,5, 1,25]`. */
export function listDoubt(node: Node, item: Field): string | undefined {
  if (node.kind === 'list' && node.withDecimalCommas && takesFractions(item)) {
    const values = node.items.map((each) => (each.kind === 'scalar' ? each.text : '…'));
    return `could be [${values.join(', ')}] or [${node.withDecimalCommas.join(', ')}]; write fractions with a point, and a space after each comma`;
  }
  if (
    node.kind !== 'scalar' ||
    item.kind === 'decimal' ||
    !/^[1-9]\d{0,2}(,[1-9]\d\d)+( ?[a-z]+)?$/i.test(node.text)
  )
    return undefined;
  return `${quote(node.text)} could be the one number ${node.text.replaceAll(',', '')} or the list [${node.text.replaceAll(',', ', ')}]; write the one that is meant`;
}

/**
 * Weights count against one another, while percentages are parts of 100, so the two agree only if they add up.
 * A weight that is left out counts 1. `rest` says what could take up the percentage that is missing.
 */
export function weightsDoubt(nodes: readonly (Node | undefined)[], rest: string): string | undefined {
  const texts = nodes.map((node) => (node?.kind === 'scalar' ? node.text.trim() : undefined));
  const weightOf = (text = '1'): number => readNumber(text) ?? 0;
  const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;
  const total = texts.reduce((sum, text) => sum + weightOf(text), 0);
  const part = texts.find((text) => text?.endsWith('%'));
  const fraction = part ?? texts.find((text) => weightOf(text) > 0 && weightOf(text) < 1);
  // Allow for rounding: 33% three times counts as 100%.
  if (fraction === undefined || Math.abs(total - 1) < 0.005 * texts.length - 1e-9) return undefined;
  if (texts.includes(undefined))
    return `one has a share of ${quote(fraction)} and another has none, which could be the rest or a weight of 1; give each its share`;
  const plain = part && texts.find((text) => !text?.endsWith('%') && weightOf(text) > 0);
  if (plain)
    return `mixes percentages with plain weights, so ${quote(plain)} could be ${plain}%, or a weight that leaves ${quote(part)} just ${percent(weightOf(part) / total)}; give every one a % sign, or none of them`;
  if (part === undefined) return undefined;
  return `adds up to ${percent(total)}, not 100%; ${total < 1 ? `give the rest to ${rest}` : 'lower one'}, or write weights with no % sign`;
}
