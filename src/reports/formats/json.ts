/** The line that the cells follow, one to a line. */
export const CELLS_LINE = '  "cells": [';

/** JSON in pieces. A line for each cell keeps a diff readable, and lets a huge file be read a cell at a time. */
export function* jsonWithCells({
  cells,
  ...head
}: {
  readonly cells: readonly unknown[];
}): Generator<string> {
  const lines = Object.entries(head)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  ${JSON.stringify(key)}: ${JSON.stringify(value)},\n`);
  yield `{\n${lines.join('')}${CELLS_LINE}\n`;
  for (const [index, cell] of cells.entries())
    yield `    ${JSON.stringify(cell)}${index < cells.length - 1 ? ',' : ''}\n`;
  yield '  ]\n}\n';
}
