// What dist/aiwg.cjs and dist/index.cjs take from a bundle. The library loads only when it is asked for.
export { main } from './main.ts';

export const library = (): typeof import('../index.ts') => require('../index.ts');
