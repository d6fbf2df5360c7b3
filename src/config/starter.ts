import type { Vendor } from '../vendors/types.ts';

export const starterConfig = (
  vendors: readonly Vendor[],
): string => `# yaml-language-server: $schema=./node_modules/aiwg-regenerate/dist/schema.json

# The assistants to write for. Without this key, aiwg detects them on every run.
vendors: [${vendors.map(({ id }) => id).join(', ')}]

# install makes /aiwg-regenerate a real command, reference only names it, off leaves it out.
builtins: install

# What you state here outranks what aiwg infers; aiwg analyze shows the result.
# description: One sentence on what the project is for.
# commands:
#   test: make check
#   dev: false

# More to point to under Full reference.
# references: [docs/architecture.md]
`;
