// Times whole processes on projects that are up to date. docs/performance.md has the method and the figures.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { monorepo, sharedWith } from './projects.js';

const { values: options } = parseArgs({
  options: {
    rounds: { type: 'string', default: '15' },
    'no-peers': { type: 'boolean' },
    only: { type: 'string', default: '' },
    keep: { type: 'boolean' },
  },
});

const PEERS = { ruler: '@intellectronica/ruler@0.3.44', rulesync: 'rulesync@17.0.0' };
const WARM_UPS = 2;

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'aiwg-bench-'));
const peerFolder = path.join(os.tmpdir(), 'aiwg-bench-peers');
// Extra certificates slow every start of Node, which would flatter each ratio.
const { NODE_EXTRA_CA_CERTS: _certificates, ...inherited } = process.env;

function layOut(files) {
  const root = fs.mkdtempSync(path.join(scratch, 'project-'));
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  execFileSync('git', ['init', '-q'], { cwd: root });
  return root;
}

/** Milliseconds. */
function run({ cwd, args, isAfresh }, preload = [], more = {}) {
  const cache = path.join(scratch, isAfresh ? 'cache-afresh' : 'cache');
  if (isAfresh) fs.rmSync(path.join(cache, 'aiwg/results'), { recursive: true, force: true });
  const env = { ...inherited, XDG_CACHE_HOME: cache, ...more };
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [...preload, ...args], { cwd, env });
  if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}:\n${stderr}`);
  return performance.now() - start;
}

function peakMebibytes(job) {
  const file = path.join(scratch, 'peak');
  run(job, ['--require', here('peak-memory.cjs')], { PEAK_FILE: file });
  return Number(fs.readFileSync(file, 'utf8')) / 1024;
}

const AIWG = here('../dist/aiwg.cjs');
const REGENERATE = [AIWG, 'regenerate', '--vendor', 'claude,copilot,cursor,codex'];
const peer = (name) => path.join(peerFolder, 'node_modules/.bin', name);
const ARGUMENTS = {
  aiwg: () => REGENERATE,
  ruler: (items) => [
    ...[peer('ruler'), 'apply', '--agents', 'claude,copilot,cursor,codex', '--local-only'],
    ...(items > 0 ? ['--subagents'] : []),
  ],
  rulesync: (items) => [
    ...[peer('rulesync'), 'generate', '-t', 'claudecode,copilot,cursor,codexcli'],
    ...['-f', items > 0 ? 'rules,commands,subagents' : 'rules'],
  ],
};

function itemJobs(title, items, tools) {
  return tools.map((tool) => ({ title, tool, cwd: layOut(sharedWith[tool](items)), args: ARGUMENTS[tool](items) }));
}

function monorepoJobs(workspaces) {
  const common = { tool: 'aiwg', cwd: layOut(monorepo(workspaces)) };
  const size = `${workspaces * 200} files, ${workspaces} workspaces`;
  return [
    { ...common, title: `regenerate, ${size}`, args: REGENERATE },
    { ...common, title: `check, ${size}`, args: [AIWG, 'check'] },
  ];
}

const tools = options['no-peers'] ? ['aiwg'] : ['aiwg', ...Object.keys(PEERS)];
if (tools.length > 1) {
  const install = ['install', '--prefix', peerFolder, '--ignore-scripts', '--silent', ...Object.values(PEERS)];
  execFileSync('npm', install, { stdio: ['ignore', 2, 2] });
}
const SCENES = {
  rule: () => itemJobs('one rule', 0, tools),
  'items-100': () => itemJobs('100 commands, 100 agents', 100, tools),
  'items-1000': () => itemJobs('1000 commands, 1000 agents', 1000, ['aiwg']),
  'files-10k': () => monorepoJobs(50),
  'files-100k': () => monorepoJobs(500),
};
/** aiwg remembers its last result, so each of its jobs is also timed without that. */
const withAfresh = (job) => (job.tool === 'aiwg' ? [job, { ...job, tool: 'aiwg, afresh', isAfresh: true }] : job);
const chosen = options.only ? options.only.split(',') : Object.keys(SCENES);
const jobs = [
  { title: 'node -e 0', tool: 'node', cwd: scratch, args: ['-e', '0'] },
  ...chosen.flatMap((name) => SCENES[name]()).flatMap(withAfresh),
].map((job) => ({ ...job, times: [] }));

for (const job of jobs) {
  run(job);
  if (job.cwd !== scratch) execFileSync('git', ['add', '-A'], { cwd: job.cwd });
}
// The jobs take turns, so that a busy moment of the machine hits all of them alike.
for (let round = -WARM_UPS; round < Number(options.rounds); round++) {
  for (const job of jobs) job.times.push(run(job));
}

const median = ({ times }) => times.slice(WARM_UPS).sort((a, b) => a - b)[(times.length - WARM_UPS) >> 1];
console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0]?.model}`);
console.table(
  jobs.map((job) => ({
    job: job.title,
    tool: job.tool,
    ms: Math.round(median(job)),
    'x node': Number((median(job) / median(jobs[0])).toFixed(1)),
    MiB: Math.round(peakMebibytes(job)),
    ...(options.keep && { folder: job.cwd }),
  })),
);
if (!options.keep) fs.rmSync(scratch, { recursive: true });
