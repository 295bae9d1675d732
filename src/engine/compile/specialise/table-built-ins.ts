// The built-ins that ask about a table or an entry itself, and not for its value.

import { OPEN_TOP } from '../../bands.js';
import type { BuiltInName } from '../../language/built-ins.js';
import type { ExpressionOf } from '../../language/syntax.js';
import { RuleError } from '../../language/syntax.js';
import type { Node } from '../node.js';
import { topsIn } from './bands.js';
import { keyOf, lookUp, read, ruleAt, showRoll, wordOf } from './data.js';
import type { Data, Pass, Plain, Scope } from './pass.js';
import { show } from './replay.js';

const NAMES = [
  'rolls',
  'positionOf',
  'rowsOf',
  'bandBelow',
  'bottomOf',
  'topOf',
  'totalUpTo',
  'wordIn',
  'written',
  'writtenLike',
] as const;
type Name = (typeof NAMES)[number];

export const isOfTables = (name: BuiltInName): name is Name => NAMES.includes(name as Name);

const ROWS = { low: 0, high: 2 ** 14 };

export function ofTables(pass: Pass, name: Name, { args }: ExpressionOf<'name'>, scope: Scope): Plain {
  const { graph, program } = pass;
  const subject = pass.evaluate(args[0]!, scope) as Data | Plain;
  const number = args[1] && pass.plain(args[1], scope).node;
  if (subject.kind === 'mode') {
    const table = ruleAt(pass, [subject.table], program.vocabulary.ruleFields.fields[subject.table]!);
    return { kind: 'number', node: graph.apply('positionOf', [table.node, keyOf(pass, subject)], ROWS) };
  }
  const isOfBands = ['bandBelow', 'bottomOf', 'topOf', 'totalUpTo'].includes(name);
  if (isOfBands && !(subject.kind === 'data' && subject.field.kind === 'table' && subject.field.banded))
    throw new RuleError(scope.site, `\`${name}\` takes a table of bands`);
  if (subject.kind !== 'data') return { kind: 'text', node: show(pass, subject) };
  const endOf = (band: number, end: 'bottoms' | 'tops'): Node =>
    graph.apply('endOfBand', [subject.node, graph.constant(band), graph.constant(end)], {
      low: 0,
      high: OPEN_TOP,
    });
  switch (name) {
    case 'bottomOf':
      return { kind: 'number', node: endOf(0, 'bottoms') };
    case 'topOf':
      return { kind: 'number', node: endOf(-1, 'tops') };
    case 'totalUpTo': {
      const bands = graph.apply('bands', [subject.node], 'data');
      const entries = [...Array(topsIn(pass, subject, scope).length + 1).keys()].map((band) => {
        const entry = read(pass, lookUp(pass, subject, graph.get(bands, band)), scope).node;
        return graph.select(graph.above(endOf(band, 'bottoms'), number!), graph.zero, entry);
      });
      return { kind: 'number', node: entries.reduce((sum, entry) => graph.plus(sum, entry)) };
    }
    case 'written':
      return { kind: 'text', node: graph.apply('showEntry', [subject.node], 'data') };
    case 'rolls':
      return { kind: 'text', node: showRoll(pass, subject, scope) };
    case 'wordIn':
      return wordOf(pass, graph.apply('wordIn', [subject.node], 'data'), scope);
    case 'writtenLike': {
      const write = subject.field.kind === 'notation' ? subject.field.notation.scale?.at : undefined;
      return { kind: 'text', node: graph.apply('call', [graph.constant(write), number!], 'data') };
    }
    case 'bandBelow':
      return {
        kind: 'number',
        node: topsIn(pass, subject, scope).reduce(
          (below, top) => graph.select(pass.builder.flag(graph.above(number!, top)), top, below),
          graph.constant(-1),
        ),
      };
    default:
      return { kind: 'number', node: graph.apply('rowsOf', [subject.node], ROWS) };
  }
}
