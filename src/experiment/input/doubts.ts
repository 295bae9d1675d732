// Numbers that can be read two ways. Each function gives both readings, or `undefined` where there is one.
import type { Field } from '../../engine/fields.js';
import { quote } from '../../engine/suggest.js';
import type { Node } from './node.js';

const takesFractions = ({ kind }: Field): boolean => kind === 'decimal' || kind === 'distance';

/** Where the decimal mark is a comma, `1.000` is a thousand and `1,250` is one and a quarter. */
export function numberDoubt(text: string, field: Field): string | undefined {
  const [, whole, mark, digits = ''] = /^\+?([1-9]\d{0,2})([.,])(\d{3})(?![\d,.])/.exec(text.trim()) ?? [];
  if (whole === undefined || !takesFractions(field)) return undefined;
  const [small, large] = [Number(`${whole}.${digits}`), Number(whole + digits)];
  // Few would end a fraction in 0, and a distance in thousands is ordinary.
  if (mark === '.' ? !digits.endsWith('0') : field.kind === 'distance') return undefined;
  const [taken, other] = mark === '.' ? [small, large] : [large, small];
  return `${quote(text)} is read as ${taken}, but could be ${other}; write the one that is meant with no separator of thousands.`;
}

/** Where a list of `item` may stand: `50,100`, or `[0,5, 1,25]`. */
export function listDoubt(node: Node, item: Field): string | undefined {
  if (node.kind === 'list' && node.withDecimalCommas && takesFractions(item)) {
    const values = node.items.map((each) => (each.kind === 'scalar' ? each.text : '…'));
    return `is read as [${values.join(', ')}], but could be [${node.withDecimalCommas.join(', ')}]; write fractions with a point, and a space after each comma.`;
  }
  if (
    node.kind !== 'scalar' ||
    item.kind === 'decimal' ||
    !/^[1-9]\d{0,2}(,[1-9]\d\d)+( ?[a-z]+)?$/i.test(node.text)
  )
    return undefined;
  return `${quote(node.text)} is read as the one number ${node.text.replaceAll(',', '')}, but could be the list [${node.text.replaceAll(',', ', ')}]; write the one that is meant.`;
}
