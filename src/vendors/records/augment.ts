import {
  AGENTS_MD,
  allOf,
  markdownAgents,
  markdownCommands,
  markdownRules,
  ruleFiles,
  skillStore,
  usesAgentsMd,
} from '../common.ts';
import type { Vendor } from '../types.ts';

export const augment: Vendor = {
  id: 'augment',
  name: 'Augment',
  aliases: ['augment-code', 'auggie'],
  source: 'docs.augmentcode.com; Auggie build 0.36.0',
  checked: '2026-12-25',
  indicators: ['.augment/', '.augment-guidelines'],
  ...usesAgentsMd,
  loading: {
    basis: 'documented',
    groups: [allOf(AGENTS_MD, 'CLAUDE.md', '.augment-guidelines'), ruleFiles('.augment/rules/**/*.md')],
  },
  command: markdownCommands('.augment/commands', ['description', 'argument-hint'], '$ARGUMENTS'),
  agent: markdownAgents('.augment/agents', []),
  skill: skillStore(['.augment/skills']),
  rule: markdownRules('.augment/rules', { always: { type: 'always_apply' }, onByDefault: true }),
  session: { variables: ['AUGMENT_AGENT'], processes: ['auggie'], extensions: ['augment.vscode-augment'] },
  artifacts: {
    product: 'Augment',
    filenames: { '.augment-guidelines': 'instructions' },
    paths: { '.augment/': 'config', '.augment/rules/': 'rules' },
  },
};
