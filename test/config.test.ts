import { expect, test } from 'vitest';
import { loadConfig } from '../src/config/load.ts';
import { memoryRepo } from './support/in-memory.ts';

const read = (text) => loadConfig(memoryRepo({ 'aiwg.config.yaml': `${text}\n` }));

test.each([
  ['vendors: claude', { vendors: ['claude'] }],
  ['vendors: Claude, Codex', { vendors: ['claude', 'codex'] }],
  ['commands: { dev: no, test: Make Check }', { commands: { dev: false, test: 'Make Check' } }],
  ['conventions: { coverage: Off }', { conventions: { coverage: false } }],
  ['sections: { layout: yes, ci: no }\nworkspaces: on', { sections: { layout: true, ci: false }, workspaces: true }],
  ['builtins: false', { builtins: 'off' }],
  ['budgets: { claude: "300", codex: { bytes: "900" } }', { budgets: { claude: 300, codex: { bytes: 900 } } }],
  ['check: { ignore: "*.{md,mdc}" }', { check: { ignore: ['*.{md,mdc}'] } }],
  ['check: { rules: { a: warn, b: ERROR, c: false } }', { check: { rules: { a: 'warning', b: 'error', c: 'off' } } }],
])('%j is read as meant', async (text, config) => {
  expect(await read(text)).toMatchObject(config);
});

test.each(['workspaces: maybe', 'commands: { test: true }', 'builtins: true', 'vendors: ""'])(
  '%j is still refused',
  async (text) => {
    await expect(read(text)).rejects.toMatchObject({ diagnostics: [{ rule: 'invalid-config', line: 1 }] });
  },
);
