// What a house rule gets when it reads a number that was left out, or that is a word.
import { ENGINE } from '../../language/program.js';
import { type Site, textOf } from '../../language/syntax.js';
import { quote } from '../../suggest.js';
import type { Data, Pass, Plain, Scope } from './pass.js';

/** `value` is what `data` reads as, which for a ruleset's own text is 0 where it has no number. */
export function numberIn(pass: Pass, data: Data, value: Plain, site: Site, scope: Scope): Plain {
  const { graph, builder } = pass;
  const { field, node: entry } = data;
  if (site.source.shipped || value.kind !== 'number') return value;
  const typed = textOf(site) === 'usual' ? data.name : textOf(site);
  const holds = (held: unknown): Plain['node'] => graph.apply('same', [entry, graph.constant(held)], 'flag');
  let { node } = value;

  // A word that is a formula's name, as `roll` may be, is worked out when it is read.
  for (const word of 'words' in field && (field.formula === undefined || field.isMostlyPlain)
    ? field.words
    : []) {
    const isWord = builder.flag(holds(word));
    if (isWord === graph.no) continue;
    const name = field.standsFor?.[word];
    const message = `${quote(typed)} is ${quote(word)} here, which is no number; ask first, as in ${quote(`if ${typed} = "${word}" then … else …`)}`;
    node = name
      ? graph.select(
          isWord,
          pass.plain({ kind: 'name', name, args: [], site: { ...site, source: ENGINE } }, scope).node,
          node,
        )
      : builder.unless(isWord, site, message, node);
  }

  if (field.optional && field.default === undefined && !field.orZero && entry.op === 'get') {
    // No mode and no one have nothing, and that is 0.
    const hasRow = graph.not(graph.apply('same', [entry.args[0]!, graph.absent], 'flag'));
    const give = data.owner
      ? `give ${quote(data.name)} under \`a\`, \`b\` or \`both\``
      : 'give it in the table';
    const message = `${quote(typed)} is read, but was not given; ${give}, or ask first, as in ${quote(`if ${typed} = none then … else …`)}`;
    node = builder.unless(graph.and(hasRow, holds(undefined)), site, message, node);
  }
  return { ...value, node };
}
