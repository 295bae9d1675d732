// The parser alone, without the library's tables of every property.
declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}
