// yargs asserts its own invariants. The real module is slow to load, so it waits for one to fail.
export const strictEqual = (a, b, ...rest) => Object.is(a, b) || require('node:assert').strictEqual(a, b, ...rest);
export const notStrictEqual = (a, b, ...rest) =>
  !Object.is(a, b) || require('node:assert').notStrictEqual(a, b, ...rest);
