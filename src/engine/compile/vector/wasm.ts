// Just enough of WebAssembly's binary form for one function of SIMD code. Assembling text took ten times as long.

const SIMD = {
  load: 0,
  store: 11,
  const: 12,
  shuffle: 14,
  splat32: 17,
  lane: 25,
  equal: 45,
  above: 49,
  not: 77,
  and: 78,
  andNot: 79,
  or: 80,
  xor: 81,
  select: 82,
  any: 83,
  loadLane: 85,
  floor: 104,
  addBytes: 110,
  narrow: 133,
  shiftRight: 140,
  shiftRightUnsigned: 141,
  add: 142,
  subtract: 145,
  subtractToZero: 147,
  times: 149,
  min: 150,
  max: 152,
  widenLow: 167,
  widenHigh: 168,
  shiftRight32: 173,
  add32: 174,
  times32: 181,
  divideFloat: 231,
  toWhole: 248,
  toFloat: 250,
} as const;

export type Instruction = keyof typeof SIMD;

/** A vector, by the local variable that holds it. */
export type Local = number;

const [LOOP, IF, END, BRANCH_IF, GET, SET, TEE, CONST] = [3, 4, 11, 13, 32, 33, 34, 65];
const [LESS, ADD, VOID, I32, V128, PREFIX] = [73, 106, 64, 127, 123, 253];

/** The function's whole numbers: the first duel of the eight, where their rows end, and where they begin. */
const [DUEL, END_AT, AT] = [0, 1, 2];

function leb(value: number): number[] {
  // Signed, which serves for both kinds since no value here is negative.
  return value < 64 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)];
}

const sized = (bytes: readonly number[]): number[] => [...leb(bytes.length), ...bytes];
const nameOf = (text: string): number[] => sized([...text].map((each) => each.charCodeAt(0)));

/** Writes `play(first, bytes)`, which runs its body for each eight duels until `bytes` of each column are filled. */
export class Assembler {
  private readonly loads: number[] = [];
  private readonly body: number[] = [];
  private locals = 3;

  get size(): number {
    return this.locals;
  }

  /** One that is never set holds zeros. */
  local(): Local {
    return this.locals++;
  }

  /** Loaded once, on entry. V8 would build a literal anew at each use, and spill a load that stood in the loop. */
  load(address: number): Local {
    const local = this.local();
    this.loads.push(CONST, 0, PREFIX, SIMD.load, 4, ...leb(address), SET, ...leb(local));
    return local;
  }

  apply(instruction: Instruction, operands: readonly Local[], bits?: number): Local {
    for (const operand of operands) this.body.push(GET, ...leb(operand));
    if (bits !== undefined) this.body.push(CONST, ...leb(bits));
    this.body.push(PREFIX, ...opcodeOf(instruction));
    return this.set(this.local());
  }

  /** The 16 bits at each lane's offset from an address. */
  gather(address: number, offsets: Local): Local {
    const { body } = this;
    const lanes = [0, 1, 2, 3, 4, 5, 6, 7];
    for (const lane of lanes) body.push(GET, ...leb(offsets), PREFIX, SIMD.lane, lane);
    body.push(GET, ...leb(offsets));
    for (const lane of lanes.reverse()) body.push(PREFIX, SIMD.loadLane, 1, ...leb(address), lane);
    return this.set(this.local());
  }

  bytes(bytes: readonly number[]): Local {
    this.body.push(PREFIX, SIMD.const, ...bytes);
    return this.set(this.local());
  }

  /** The numbers of four of the eight duels. */
  duels(from: number): Local {
    const offsets = [0, 1, 2, 3].flatMap((lane) => [from + lane, 0, 0, 0]);
    this.body.push(GET, DUEL, PREFIX, SIMD.splat32);
    return this.apply('add32', [this.set(this.local()), this.bytes(offsets)]);
  }

  /** All at once, so that one may take another's old value. */
  copy(pairs: readonly (readonly [to: Local, from: Local])[]): void {
    for (const [, from] of pairs) this.body.push(GET, ...leb(from));
    for (const [to] of pairs.toReversed()) this.set(to);
  }

  ifAny(mask: Local, write: () => void): void {
    this.body.push(GET, ...leb(mask), PREFIX, SIMD.any, IF, VOID);
    write();
    this.body.push(END);
  }

  /** `write` gives the mask of the duels that go on. */
  whileAny(write: () => Local): void {
    this.body.push(LOOP, VOID);
    const mask = write();
    this.body.push(GET, ...leb(mask), PREFIX, SIMD.any, BRANCH_IF, 0, END);
  }

  /** What a column holds for these eight duels. */
  column(column: number): Local {
    this.body.push(GET, AT, PREFIX, SIMD.load, 4, ...leb(column));
    return this.set(this.local());
  }

  store(column: number, value: Local): void {
    this.body.push(GET, AT, GET, ...leb(value), PREFIX, SIMD.store, 4, ...leb(column));
  }

  module(pages: number, lanes: number): Uint8Array<ArrayBuffer> {
    const next = [
      GET,
      DUEL,
      CONST,
      lanes,
      ADD,
      SET,
      DUEL,
      GET,
      AT,
      CONST,
      2 * lanes,
      ADD,
      TEE,
      AT,
      GET,
      END_AT,
      LESS,
      BRANCH_IF,
      0,
    ];
    const code = [2, 1, I32, ...leb(this.locals - 3), V128].concat(
      this.loads,
      [LOOP, VOID],
      this.body,
      next,
      [END, END],
    );
    const entry = [1, ...leb(code.length)];
    const head = [
      ...[0, 97, 115, 109, 1, 0, 0, 0],
      ...[1, ...sized([1, 96, 2, I32, I32, 0])],
      ...[2, ...sized([1, ...nameOf('host'), ...nameOf('memory'), 2, 1, pages, pages])],
      ...[3, ...sized([1, 0])],
      ...[7, ...sized([1, ...nameOf('play'), 0, 0])],
      ...[10, ...leb(entry.length + code.length), ...entry],
    ];
    return new Uint8Array(head.concat(code));
  }

  private set(local: Local): Local {
    this.body.push(SET, ...leb(local));
    return local;
  }
}

function opcodeOf(instruction: Instruction): number[] {
  const opcode = SIMD[instruction];
  return opcode < 128 ? [opcode] : [opcode, 1];
}
