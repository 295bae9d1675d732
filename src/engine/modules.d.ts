// What the build makes of the files that are not TypeScript.
declare module '*.grammar' {
  export const parser: import('@lezer/lr').LRParser;
}

declare module '*.grammar.terms' {
  export const Colon: number;
  export const continuation: number;
  export const lineEnd: number;
}

declare module '*.rules' {
  const file: { readonly name: string; readonly text: string; readonly parsed: string };
  export default file;
}

declare module '*.wat' {
  const bytes: readonly number[];
  export default bytes;
}
