// The best mixes of a zero-sum matrix game, by the simplex method. The row player wants the payoff high.

const TINY = 1e-13;
/** A smaller pivot would magnify rounding errors. */
const LEAST_PIVOT = 1e-9;

let tableau = new Float64Array(1024);
let labels = new Int32Array(256);

/** Whether one row and one column are best against each other, as they are in most stages. */
function findSaddle(
  payoffs: Float64Array,
  rows: number,
  columns: number,
  ofRows: Float64Array,
  ofColumns: Float64Array,
): boolean {
  let best = 0;
  let reply = 0;
  let secured = -Infinity;
  for (let row = 0; row < rows; row++) {
    let worst = 0;
    for (let column = 1; column < columns; column++)
      if (payoffs[row * columns + column]! < payoffs[row * columns + worst]!) worst = column;
    if (payoffs[row * columns + worst]! <= secured) continue;
    secured = payoffs[row * columns + worst]!;
    best = row;
    reply = worst;
  }
  for (let row = 0; row < rows; row++) if (payoffs[row * columns + reply]! > secured) return false;
  ofRows[best] = ofColumns[reply] = 1;
  return true;
}

/** `payoffs` go row by row, and are all above −2. The mixes are written into `ofRows` and `ofColumns`. */
export function solveMatrix(
  payoffs: Float64Array,
  rows: number,
  columns: number,
  ofRows: Float64Array,
  ofColumns: Float64Array,
): void {
  for (let row = 0; row < rows; row++) ofRows[row] = 0;
  for (let column = 0; column < columns; column++) ofColumns[column] = 0;
  if (findSaddle(payoffs, rows, columns, ofRows, ofColumns)) return;

  const width = columns + 1;
  const foot = rows * width;
  if (tableau.length < foot + width) tableau = new Float64Array(2 * (foot + width));
  if (labels.length < rows + columns) labels = new Int32Array(2 * (rows + columns));
  const cells = tableau;
  for (let at = 0; at < rows + columns; at++) labels[at] = at;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      cells[row * width + column] = payoffs[row * columns + column]! + 2;
    cells[row * width + columns] = 1;
  }
  for (let column = 0; column < columns; column++) cells[foot + column] = -1;
  cells[foot + columns] = 0;

  // The limit only guards against cycling.
  for (let steps = 20 * (rows + columns); steps > 0; steps--) {
    let entering = -1;
    for (let column = 0, least = -TINY; column < columns; column++) {
      if (cells[foot + column]! >= least) continue;
      least = cells[foot + column]!;
      entering = column;
    }
    if (entering < 0) break;
    let leaving = -1;
    for (let row = 0, least = Infinity; row < rows; row++) {
      const pivot = cells[row * width + entering]!;
      if (pivot <= LEAST_PIVOT) continue;
      // Of rows that tie, the largest pivot is the safest.
      const ratio = (Math.max(0, cells[row * width + columns]!) + TINY / 100) / pivot;
      if (ratio >= least) continue;
      least = ratio;
      leaving = row;
    }
    if (leaving < 0) break;
    exchange(cells, rows, width, leaving, entering);
    const label = labels[leaving]!;
    labels[leaving] = labels[rows + entering]!;
    labels[rows + entering] = label;
  }

  for (let column = 0; column < columns; column++)
    if (labels[rows + column]! < rows) ofRows[labels[rows + column]!] = Math.max(0, cells[foot + column]!);
  for (let row = 0; row < rows; row++)
    if (labels[row]! >= rows) ofColumns[labels[row]! - rows] = Math.max(0, cells[row * width + columns]!);
  scaleToOne(ofRows, rows);
  scaleToOne(ofColumns, columns);
}

function exchange(cells: Float64Array, rows: number, width: number, leaving: number, entering: number): void {
  const from = leaving * width;
  const inverse = 1 / cells[from + entering]!;
  for (let at = 0; at <= rows * width; at += width) {
    const factor = cells[at + entering]! * inverse;
    if (at === from || factor === 0) continue;
    for (let column = 0; column < width; column++) cells[at + column]! -= factor * cells[from + column]!;
    cells[at + entering] = -factor;
  }
  for (let column = 0; column < width; column++) cells[from + column]! *= inverse;
  cells[from + entering] = inverse;
}

function scaleToOne(shares: Float64Array, count: number): void {
  let total = 0;
  for (let at = 0; at < count; at++) total += shares[at]!;
  for (let at = 0; at < count; at++) shares[at]! /= total;
}
