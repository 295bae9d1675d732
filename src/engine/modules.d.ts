// What the build makes of the files that are not TypeScript.
declare module '*.grammar' {
  export const parser: import('@lezer/lr').LRParser;
}

declare module '*.grammar.terms' {
  export const Colon: number;
  export const continuation: number;
  export const lineEnd: number;
  export const mod: number;
}

declare module '*/game.yaml' {
  const game: import('./game.js').Game;
  export default game;
}

declare module '*.wat' {
  const bytes: readonly number[];
  export default bytes;
}
