import { AGENTS_MD, allOf, markdownAgents, markdownRules, nested, ruleFiles, skillStore } from '../common.ts';
import type { Vendor } from '../types.ts';

const tools = {
  key: 'tools',
  names: {
    Read: ['read'],
    Grep: ['search'],
    Glob: ['search'],
    Edit: ['edit'],
    Write: ['edit'],
    Bash: ['execute'],
    WebFetch: ['web'],
    WebSearch: ['web'],
    Task: ['agent'],
    TodoWrite: ['todo'],
  },
};

export const copilot: Vendor = {
  id: 'copilot',
  name: 'GitHub Copilot',
  aliases: ['github-copilot', 'copilot-cli'],
  source: 'docs.github.com/copilot; VS Code docs; CLI build 1.0.102',
  checked: '2026-12-25',
  indicators: [
    '.github/copilot-instructions.md',
    '.github/copilot/',
    '.github/agents/',
    '.github/instructions/',
    '.github/prompts/**/*.prompt.md',
    '.github/chatmodes/',
    '.github/skills/',
  ],
  homes: [{ path: '.github/copilot-instructions.md' }],
  template: 'copilot',
  budget: { lines: 400 },
  loading: {
    basis: 'observed',
    groups: [
      nested(allOf('.github/copilot-instructions.md', AGENTS_MD, 'CLAUDE.md')),
      { ...nested(allOf('GEMINI.md')), noImports: true },
      { ...ruleFiles('.github/instructions/**/*.instructions.md', '.claude/rules/**/*.md'), noImports: true },
    ],
    imports: { hops: 20, dropsFullStop: true, insideComments: true },
  },
  command: {
    folders: ['.github/prompts'],
    extensions: ['.prompt.md'],
    invoke: '/{name}',
    title: 'Prompt files',
    writer: { format: 'markdown', keys: ['description', 'argument-hint'], arguments: { all: '${input:args}' }, tools },
  },
  agent: {
    ...markdownAgents('.github/agents', ['description'], tools),
    extensions: ['.agent.md', '.md', '.yml', '.yaml'],
  },
  skill: skillStore(['.github/skills'], '/{name}'),
  rule: {
    ...markdownRules('.github/instructions', {
      always: { applyTo: '**' },
      scope: { key: 'applyTo' },
      onByDefault: true,
    }),
    extensions: ['.instructions.md'],
  },
  extras: ['ci'],
  session: {
    id: 'github-copilot',
    variables: ['COPILOT_CLI', 'COPILOT_AGENT_SESSION_ID'],
    terminal: ['AI_AGENT=github_copilot'],
    processes: ['copilot'],
    extensions: ['github.copilot', 'github.copilot-chat'],
    isBundled: true,
  },
  artifacts: {
    product: 'Copilot',
    filenames: { 'copilot-instructions.md': 'instructions' },
    paths: {
      '.github/agents/': 'agent',
      '.github/chatmodes/': 'chatmode',
      '.github/instructions/': 'instructions',
      '.github/prompts/': 'prompt',
      '.github/skills/': 'skill',
    },
    suffixes: { '.chatmode.md': 'chatmode', '.instructions.md': 'instructions', '.prompt.md': 'prompt' },
  },
};
