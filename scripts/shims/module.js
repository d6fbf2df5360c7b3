// yargs asks for a `require` on load, and uses it only for config files. The real module brings in the ES module loader.
export const createRequire = (from) => (id) => require('node:module').createRequire(from)(id);
