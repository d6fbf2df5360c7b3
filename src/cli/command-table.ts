import type { Command } from './command.ts';

export const COMMANDS: Command[] = [
  {
    usage: 'analyze',
    summary: 'Show the project facts, each with the file that it came from',
    examples: [
      ['aiwg analyze', 'Show the stack and the command for each role'],
      ['aiwg analyze --json', 'The same, for a script'],
    ],
    load: () => import('./commands/analyze.ts'),
  },
  {
    usage: 'check',
    summary: 'Find out-of-date blocks, stale team text and loading problems; writes nothing',
    options: {
      vendor: { type: 'string', array: true, requiresArg: true, describe: 'Check for these vendors only, or all' },
      format: { choices: ['text', 'json', 'sarif', 'github'], requiresArg: true, describe: 'How to print findings' },
      strict: { type: 'boolean', describe: 'Exit 1 on warnings too' },
    },
    examples: [
      ['aiwg check', 'Exit 1 if there is an error'],
      ['aiwg check --strict --format github', 'Annotate a pull request, and fail on warnings too'],
      ['aiwg check --format sarif > aiwg.sarif', 'Write a report for code scanning'],
    ],
    load: () => import('./commands/check.ts'),
  },
];
