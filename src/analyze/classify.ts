// What a command does, found by following its tasks down to the tools that they run.
import { nameOf } from '../repo/paths.ts';
import { once } from '../util.ts';
import type { Dir } from './dir.ts';
import type { Verdict } from './ecosystems/ecosystem.ts';
import { ECOSYSTEMS } from './ecosystems/index.ts';
import { meaningOf, nameShips } from './names.ts';
import type { Runner, Task } from './runners/runner.ts';
import { scripts } from './runners/scripts.ts';
import { afterFlags, splitCommands, unwrap } from './shell.ts';
import { type Invocation, invocationsOf, tasksOf } from './tasks.ts';
import type { Role } from './types.ts';

/** One thing that a command ends up doing. Without roles, it is a program that is not known. */
export interface Effect extends Verdict {
  ecosystem?: string;
  /** A formatter that only checks, or a linter that rewrites files. */
  inverted?: boolean;
}

const CHORES = new Set(
  'echo printf exit true false set export source . test [ [[ rm rimraf mkdir cp mv ls cat touch chmod grep sed awk tee find git which command type sleep shift local for case esac trap popd head tail sort wc tr cut diff'.split(
    ' ',
  ),
);
const SHIPS =
  /^(docker (push|login)|kubectl apply|helm (install|upgrade|push)|terraform apply|gh release|fly deploy|cargo install .*--path|go install( -\S+)* (\.|\$))/;
const ONLY_CHECKS =
  /^(--(check|check-only|check-formatted|dry-run|verify-no-changes|set-exit-if-changed|list-different|test|lint)|-[ld])$/;
const REWRITES = /^(--(fix|write|apply|auto-?correct(-all)?|in-place)|-w)$/;

const toolTable = once(() => {
  const table = new Map<string, Effect>();
  for (const { id, tools, languages } of ECOSYSTEMS) {
    for (const [role, list] of Object.entries(tools)) {
      const ships = role === 'ships';
      for (const key of list.split(', '))
        table.set(key, {
          key: key.replace(/^bin\//, '').replace(/^prek.*/, 'pre-commit run'),
          roles: ships ? [] : [role as Role],
          ships,
          ecosystem: languages.length > 0 ? id : undefined,
        });
    }
  }
  return table;
});

function lookUp(words: string[]): Effect[] | undefined {
  for (const { id, judge } of ECOSYSTEMS) {
    const verdicts = judge?.(words);
    if (verdicts) return verdicts.map((verdict) => ({ ...verdict, ecosystem: id }));
  }
  const operands = words.filter((word) => !/^[-+]/.test(word));
  const found = [3, 2, 1].map((length) => toolTable().get(operands.slice(0, length).join(' '))).find(Boolean);
  return found && [found];
}

/** What a known tool does with these flags. Undefined for any other program. */
export function toolEffects(typed: readonly string[]): Effect[] | undefined {
  const words = unwrap(typed);
  const [program = '', ...args] = words;
  if (args.includes('--version') || args.includes('--help')) return [];
  // `pnpm vitest`, `pdm run pytest`, `go run example.com/cmd/staticcheck@v1` and `node node_modules/jest/bin/jest.js`.
  const launches =
    /^(pnpm|yarn|bun|pdm|hatch|node)$/.test(program) ||
    (/^(go|melos)$/.test(program) && /^(run|exec)$/.test(args[0] ?? ''));
  const [inner = '', ...rest] = launches ? afterFlags(args.slice(Number(/^(run|exec)$/.test(args[0] ?? '')))) : words;
  const effects = lookUp(words) ?? lookUp(unwrap([nameOf(inner).replace(/\.[cm]?js$/, ''), ...rest]));
  const has = (pattern: RegExp): boolean => args.some((word) => pattern.test(word));
  return effects?.map((found) => {
    const [role] = found.roles;
    const isTold = has(/^--watch(All)?(=true)?$/);
    const effect = isTold ? { ...found, watches: true, once: undefined } : found;
    if (role === 'format' && (has(ONLY_CHECKS) || (has(/^--diff$/) && !has(/^fix$/))) && !has(REWRITES))
      return { ...effect, roles: ['format', 'lint'], inverted: true };
    if (role === 'lint' && has(REWRITES)) return { ...effect, roles: ['lint', 'format'], inverted: true };
    return { ...effect };
  });
}

export const isTaskKey = (key: string): boolean => key.includes(' task ');
export const taskKey = (runner: Runner, name: string): string => `${runner.name} task ${name}`;

/** Everything that running a task does, and the tasks on the way. */
export interface Trace {
  effects: Effect[];
  tasks: Set<string>;
}

/** Bounds the walk, whatever the depth or the cycles of a task file. */
const MOST_TASKS = 60;

function followTask(runner: Runner, task: Task, dir: Dir, trace: Trace): void {
  trace.tasks.add(`${dir.path} ${taskKey(runner, task.name)}`);
  const list = tasksOf(runner, dir);
  for (const need of task.needs?.slice(0, MOST_TASKS) ?? []) {
    const prefix = need.endsWith('*') ? need.replaceAll('*', '') : undefined;
    const needed = prefix ? list?.tasks.filter(({ name }) => name.startsWith(prefix)) : [list?.byName.get(need)];
    for (const each of needed ?? []) if (each && isNew(runner, each, dir, trace)) followTask(runner, each, dir, trace);
  }
  const commands = dir.cached(task, () => splitCommands(task.body));
  if (commands.length === 0 && !task.needs?.length) trace.effects.push(byName(runner, task.label ?? task.name));
  for (const { words, folder } of commands) followCommand(words, dir.to(folder), dir, trace);
}

const isNew = (runner: Runner, task: Task, dir: Dir, { tasks }: Trace): boolean =>
  tasks.size < MOST_TASKS && !tasks.has(`${dir.path} ${taskKey(runner, task.name)}`);

/** For a task whose body cannot be seen. */
function byName(runner: Runner, name: string): Effect {
  const role = meaningOf(name)?.role;
  const inverted = role === 'lint' && /fix/.test(name);
  return {
    key: taskKey(runner, name),
    roles: inverted ? ['lint', 'format'] : role ? [role] : [],
    inverted,
    ships: nameShips(name),
    ecosystem: runner.ecosystem,
  };
}

function followCommand(words: string[], dir: Dir | undefined, start: Dir, trace: Trace): void {
  const bare = unwrap(words);
  if (CHORES.has(bare[0] ?? '')) return;
  const invocations = invocationsOf(words, dir, start);
  const isOpen = ({ runner, task, list }: Invocation): boolean =>
    Boolean(task && isNew(runner, task, list?.dir ?? dir ?? start, trace));
  const asTool = invocations.some((each) => isOpen(each) && each.runner !== scripts) ? undefined : toolEffects(words);
  if (asTool) trace.effects.push(...asTool);
  else if (invocations.length === 0)
    trace.effects.push({ key: bare[0] ?? '', roles: [], ships: SHIPS.test(bare.slice(0, 20).join(' ')) });
  else {
    for (const each of invocations) {
      const before = trace.effects.length;
      if (each.task && isOpen(each)) followTask(each.runner, each.task, each.list?.dir ?? dir ?? start, trace);
      else if (!each.task)
        trace.effects.push({
          ...byName(each.runner, each.name),
          ships: SHIPS.test(bare.slice(0, 20).join(' ')) || nameShips(each.name),
        });
      // Flags reach the tool that the task runs: `yarn lint --fix`, `pnpm test --watch`.
      for (const effect of trace.effects.slice(before)) {
        if (bare.includes('--watch')) effect.watches = true;
        if (effect.once && (bare.includes(effect.once) || bare.includes('run', 2))) effect.watches = false;
        if (effect.roles[0] === 'lint' && bare.includes('--fix'))
          Object.assign(effect, { roles: ['lint', 'format'], inverted: true });
        if (effect.key === 'prettier' && bare.includes('--write')) effect.roles = ['format'];
      }
    }
  }
}

export function traceTask(runner: Runner, task: Task, dir: Dir): Trace {
  const trace: Trace = { effects: [], tasks: new Set() };
  followTask(runner, task, dir, trace);
  return trace;
}

export function traceCommand(words: string[], dir: Dir): Trace {
  const trace: Trace = { effects: [], tasks: new Set() };
  followCommand(words, dir, dir, trace);
  return trace;
}

/** What a command is known by, whatever its flags and wrappers: its tasks, or else its tool. */
export function keysOf(words: string[], dir: Dir): string[] {
  const tasks = invocationsOf(words, dir, dir).filter(({ task, list }) => task && (list?.dir ?? dir) === dir);
  const tools = toolEffects(words)?.map(({ key }) => key) ?? [];
  return [...tasks.map(({ runner, name }) => taskKey(runner, name)), ...tools];
}
