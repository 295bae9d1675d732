/** The least module that uses SIMD: one function, which gives `i8x16.splat(0)`. */
const SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** Without it the scalar engine plays the same duels, more slowly. */
export const HAS_WEBASSEMBLY =
  typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD_MODULE));
