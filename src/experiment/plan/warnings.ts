import { counted } from '../../engine/words.js';

/** A cell by its axes, as `--where` would pick it. */
export function nameCell(axes: Readonly<Record<string, unknown>>): string {
  return Object.entries(axes)
    .map(([path, value]) => `${path}=${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(', ');
}

export function referTo(axes: Readonly<Record<string, unknown>>): string {
  return Object.keys(axes).length === 0 ? 'this experiment' : `the cell ${nameCell(axes)}`;
}

/** Gathers warnings about cells, and says each once, with how many cells it holds for. */
export class CellWarnings {
  private readonly found = new Map<string, { first: string; cells: number }>();

  add(message: string, axes: Readonly<Record<string, unknown>>): void {
    const known = this.found.get(message);
    if (known === undefined) this.found.set(message, { first: nameCell(axes), cells: 1 });
    else known.cells++;
  }

  list(allCells: number): string[] {
    return [...this.found].map(([message, { first, cells }]) => {
      if (cells >= allCells) return `${message}.`;
      return cells === 1
        ? `${message} (where ${first}).`
        : `${message} (in ${counted(cells, 'match-up')}, such as ${first}).`;
    });
  }
}
