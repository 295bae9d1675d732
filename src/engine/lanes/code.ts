import { NUMBERS_BYTES, VECTOR_BYTES } from './memory.js';

/** A vector that is written to memory before a cell is played: `value` in every lane of `bits` bits. */
export interface Input<Source> {
  readonly bits: 16 | 32;
  readonly value: (source: Source) => number;
}

/** The WebAssembly text of a kernel, as it is being written. */
export class Code {
  readonly inputs: Input<never>[] = [];
  private readonly lines: string[] = [];
  private readonly loads: string[] = [];
  private readonly constants = new Map<string, string>();
  private locals = 0;

  emit(line: string): void {
    this.lines.push(line);
  }

  /** A new local that starts as `expression`. */
  local(expression: string): string {
    const name = `$v${this.locals++}`;
    this.emit(`(local.set ${name} ${expression})`);
    return name;
  }

  /** Emits an instruction now, so that later changes to its operands do not reach it. */
  apply(instruction: string, ...operands: string[]): string {
    return `(local.get ${this.local(`(${instruction} ${operands.join(' ')})`)})`;
  }

  /** Inputs are loaded once, on entry. V8 would move a load in a loop to the top of its block, and then spill it. */
  input<Source>(bits: 16 | 32, value: (source: Source) => number): string {
    const address = this.inputs.length * VECTOR_BYTES;
    if (address >= NUMBERS_BYTES) throw new Error('A kernel has more numbers than its memory holds');
    this.inputs.push({ bits, value });
    const name = `$v${this.locals++}`;
    this.loads.push(`(local.set ${name} (v128.load offset=${address} (i32.const 0)))`);
    return `(local.get ${name})`;
  }

  /** From memory too: V8 builds a literal vector anew at each use, through the general registers. */
  constant(bits: 16 | 32, value: number): string {
    if (value === 0) return '(v128.const i32x4 0 0 0 0)';
    const key = `${bits}:${value}`;
    const load = this.constants.get(key) ?? this.input(bits, () => value);
    this.constants.set(key, load);
    return load;
  }

  text(): { readonly locals: string; readonly loads: string; readonly body: string } {
    return {
      locals: Array.from({ length: this.locals }, (_, index) => `(local $v${index} v128)`).join(' '),
      loads: this.loads.join('\n'),
      body: this.lines.join('\n'),
    };
  }
}
