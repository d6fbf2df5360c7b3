// Random projects in which every file holds a canary, so that a request of an assistant shows which files it loaded.
import { posix } from 'node:path';

const FOLDERS = ['', 'pkg', 'pkg/app', 'pkg/app/deep', 'lib'];
const STARTS = ['', '', '', 'pkg', 'pkg/app', 'pkg/app'];
const MAIN = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'QWEN.md'];
const RARE = [
  '.claude/CLAUDE.md',
  '.claude/AGENTS.md',
  'CLAUDE.local.md',
  'AGENTS.override.md',
  'CONTEXT.md',
  '.github/copilot-instructions.md',
  '.qwen/QWEN.local.md',
];
const PATHS = ['', '', 'description: Style', 'paths:\n  - "src/**/*.ts"', 'paths: "**"'];
const APPLY_TO = ['', 'applyTo: "**"', 'applyTo: "src/**/*.ts"', 'description: Style'];
const RULES = {
  '.claude/rules/style.md': PATHS,
  '.claude/rules/team/review.md': PATHS,
  '.qwen/rules/style.md': PATHS,
  '.qwen/rules/team/review.md': PATHS,
  '.github/instructions/style.instructions.md': APPLY_TO,
  '.github/instructions/team/review.instructions.md': APPLY_TO,
  '.github/instructions/plain.md': APPLY_TO,
};
const DOCS = ['docs/a.md', 'docs/b.md', 'docs/c.txt', 'pkg/notes.md', 'pkg/app/guide.md', 'Makefile'];
const MENTIONS = [
  (path) => `@${path}`,
  (path) => `@${path}`,
  (path) => `@./${path}`,
  (path) => `Read @${path} first`,
  (path) => `- @${path}`,
  (path) => `See @${path}.`,
  (path) => `Not \`@${path}\` here`,
  (path) => `\`\`\`\n@${path}\n\`\`\``,
  (path) => `<!-- @${path} -->`,
];

/** Mulberry32. */
function generator(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** `files` maps a path to its text, where `%` stands for the canary, or to `{ link }`. `from` is the start folder. */
export function randomLayout(seed) {
  const random = generator(seed);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const some = (names, folder, chance) => names.filter(() => random() < chance).map((name) => posix.join(folder, name));
  const towards = (from, to) => posix.relative(posix.dirname(from), to);
  const from = pick(STARTS);
  const files = {};

  const context = FOLDERS.flatMap((folder) => [
    ...some(MAIN, folder, folder === '' ? 0.65 : 0.35),
    ...some(RARE, folder, folder === '' ? 0.25 : 0.1),
  ]);
  for (const path of context) files[path] = '%\n';
  for (const folder of FOLDERS.slice(0, 3)) {
    for (const [name, headers] of Object.entries(RULES)) {
      const header = pick(headers);
      for (const path of some([name], folder, folder === '' ? 0.3 : 0.1))
        files[path] = header ? `---\n${header}\n---\n%\n` : '%\n';
    }
  }

  const mention = (path, target, form = pick(MENTIONS)) => {
    files[target] ??= '%\n';
    files[path] += `\n${form(towards(path, target))}\n`;
  };
  for (const path of Object.keys(files)) {
    for (let chance = 0.45; random() < chance; chance /= 2) mention(path, pick(random() < 0.3 ? context : DOCS));
  }
  for (const path of DOCS) if (files[path] && random() < 0.5) mention(path, pick(random() < 0.2 ? context : DOCS));
  if (random() < 0.35) {
    const chain = [pick(context.slice(0, 3)), ...[1, 2, 3, 4, 5, 6, 7].map((hop) => `docs/hop${hop}.md`)];
    for (const [index, target] of chain.slice(1).entries()) mention(chain[index], target, MENTIONS[0]);
  }

  const targets = new Set();
  for (const path of Object.keys(files).filter((path) => !path.startsWith('docs/hop'))) {
    const target = pick(context);
    if (random() > 0.12 || target === path || targets.has(path) || typeof files[target] !== 'string') continue;
    targets.add(target);
    files[path] = { link: towards(path, target) };
  }
  if (random() < 0.2) files['.gemini/settings.json'] = '{"context":{"fileName":["AGENTS.md","GEMINI.md"]}}\n';
  return { from, files };
}
