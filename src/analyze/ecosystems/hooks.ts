import { type Ecosystem, offersFrom } from './ecosystem.ts';
import { pythonTool } from './python-manager.ts';

/** Hook managers run a project's linters, whatever its language. */
export const hooks: Ecosystem = {
  id: 'hooks',
  languages: [],
  lockfiles: [],
  judge: ([program, verb = '']) => (program === 'prek' && /^(install|auto|self|cache)/.test(verb) ? [] : undefined),
  tools: { lint: 'pre-commit run, prek, prek run, hk check, trunk check', format: 'hk fix, trunk fmt, treefmt' },
  manifest(dir) {
    const file = dir.first('.pre-commit-config.yaml', 'hk.pkl');
    return file ? { file } : undefined;
  },
  stack(dir) {
    const hk = offersFrom(dir, dir.first('hk.pkl'));
    const preCommit = offersFrom(dir, dir.first('.pre-commit-config.yaml'));
    return {
      offers: [
        preCommit('lint', `${pythonTool(dir, 'pre-commit')} run --all-files`, 'spare'),
        hk('lint', 'hk check --all'),
        hk('format', 'hk fix --all'),
      ],
    };
  },
};
