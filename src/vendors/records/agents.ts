import { AGENTS_MD, allOf, nested, SHARED_SKILLS, usesAgentsMd } from '../common.ts';
import type { Vendor } from '../types.ts';

/** Stands for any assistant that reads AGENTS.md. */
export const agents: Vendor = {
  id: 'agents',
  name: 'Any assistant',
  aliases: ['agents.md', 'generic'],
  source: 'agents.md',
  checked: '2026-12-25',
  indicators: [AGENTS_MD],
  ...usesAgentsMd,
  loading: { basis: 'documented', loadsOnRead: true, groups: [nested(allOf(AGENTS_MD))] },
  skill: { folders: [SHARED_SKILLS] },
  artifacts: {
    product: 'Agents',
    filenames: { '.aiignore': 'ignore', 'agents.md': 'instructions' },
    paths: { '.agents/skills/': 'skill' },
  },
};
