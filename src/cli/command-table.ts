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
];
