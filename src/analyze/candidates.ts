// Every command that could fill a role: the project's tasks, its ecosystems' defaults, and what CI and the docs run.
import { type Effect, isTaskKey, keysOf, taskKey, toolEffects, traceTask } from './classify.ts';
import type { Dir } from './dir.ts';
import type { Offer } from './ecosystems/ecosystem.ts';
import type { Shown } from './evidence/shown.ts';
import { isSideJob, type Meaning, meaningOf, nameShips, nameWatches } from './names.ts';
import { packagesIn } from './packages.ts';
import { RUNNERS } from './runners/index.ts';
import type { Runner, Task } from './runners/runner.ts';

import { splitCommands, unwrap } from './shell.ts';
import { invocationsOf, tasksOf } from './tasks.ts';
import type { Command, Role } from './types.ts';
import { isPresent } from './values.ts';

export interface Candidate extends Command {
  role: Role;
  /** What CI and the docs know it by. */
  key: string;
  /** Why it may fill the role: how well a task's name fits, that only its body does, or where else it comes from. */
  basis: 'exact' | 'close' | 'partial' | 'catch-all' | 'body' | 'default' | 'shown' | NonNullable<Offer['standing']>;
  effects: Effect[];
  ecosystem?: string;
  handicap?: number;
  /** Where the team's own spelling was seen. */
  place?: Shown['place'];
}

const does = (effects: Effect[], role: Role): boolean => effects.some(({ roles }) => roles.includes(role));
const isOpaque = (effects: Effect[]): boolean => effects.some(({ roles }) => roles.length === 0);

/** Whether a task's body bears its name out, or at least could. */
function livesUpTo({ role, fit }: Meaning, label: string, effects: Effect[]): boolean {
  // `make install` usually installs the product, and a task that is only known by its name proves nothing.
  if (role === 'install')
    return (
      effects.some(({ roles, key }) => roles.includes(role) && !isTaskKey(key)) ||
      (/^(setup|bootstrap)$/.test(label) && isOpaque(effects))
    );
  // `start` often brings up the services that the tests need.
  if (role === 'dev')
    return (
      fit === 'exact' ||
      does(effects, role) ||
      (fit === 'close' && !effects.some(({ key }) => key.startsWith('docker')))
    );
  return does(effects, role) || isOpaque(effects) || (role === 'lint' && does(effects, 'typecheck'));
}

/** What a body is for. Most tasks install or build first, which says nothing about that. */
function rolesOfBody(effects: Effect[]): Set<Role> {
  const roles = effects.flatMap(({ roles: [role], inverted }) =>
    !inverted ? (role ?? []) : role === 'lint' ? 'format' : [],
  );
  const telling = roles.filter((role) => role !== 'install' && role !== 'build');
  return new Set(telling.length > 0 ? telling : roles.filter((role) => role === 'build'));
}

/** The roles that a task can fill, given its name and what it runs. */
export function rolesOfTask(label: string, effects: Effect[]): [Role, Candidate['basis']][] {
  if (nameShips(label) || effects.length === 0 || effects.some(({ ships }) => ships)) return [];
  const meaning = meaningOf(label);
  const named = meaning && livesUpTo(meaning, label, effects) ? meaning : undefined;
  if (isSideJob(label)) return named?.role === 'test' ? [['test', 'partial']] : [];
  const body = rolesOfBody(effects);
  const isCatchAll = /^(check|checks|fix|verify|validate)$/.test(label) && !body.has('test');
  const fills = (role: Role): boolean => {
    if (role === 'dev' || role === meaning?.role || (meaning?.role === 'format' && role === 'lint')) return false;
    if (isCatchAll) return role !== 'build';
    return (
      body.size === 1 &&
      !isOpaque(effects) &&
      (!named || role === 'typecheck' || (role === 'format' && named.fit === 'close'))
    );
  };
  const byBody = [...body]
    .filter(fills)
    .map((role): [Role, Candidate['basis']] => [role, isCatchAll ? (body.size === 1 ? 'close' : 'catch-all') : 'body']);
  return named ? [[named.role, named.fit], ...byBody] : byBody;
}

function fromTask(runner: Runner, task: Task, dir: Dir, source: string): Candidate[] {
  const label = task.label ?? task.name;
  if (task.hidden || !/^\w[\w:./-]*$/.test(task.name)) return [];
  const { effects } = traceTask(runner, task, dir);
  return rolesOfTask(label, effects)
    .filter(([role]) => role === 'dev' || !nameWatches(label))
    .map(([role, basis]) => ({
      role,
      basis,
      effects,
      run: runner.spell(task.name, dir),
      source: task.source ?? source,
      key: taskKey(runner, task.name),
      ecosystem: runner.ecosystem,
      handicap: runner.handicap,
    }));
}

/** Past this many, tasks are generated, and only those with a role's name are worth following. */
const MANY_TASKS = 300;

function ownTasks(dir: Dir): Candidate[] {
  return RUNNERS.flatMap((runner) => {
    const list = tasksOf(runner, dir);
    const all = [...(list?.byName.values() ?? [])];
    const tasks =
      all.length > MANY_TASKS
        ? all.filter(({ name }) => (meaningOf(name)?.fit ?? 'partial') !== 'partial').slice(0, MANY_TASKS)
        : all;
    return tasks.flatMap((task) => fromTask(runner, task, dir, list?.source ?? ''));
  });
}

function defaults(dir: Dir): Candidate[] {
  return packagesIn(dir).flatMap(({ ecosystem, stack }) =>
    stack()
      .offers.filter(isPresent)
      .map(({ standing, ...offer }) => {
        const words = splitCommands(offer.run).at(-1)?.words ?? [];
        return {
          ...offer,
          basis: standing ?? 'default',
          key: keysOf(words, dir).at(-1) ?? offer.run,
          effects: [],
          ecosystem: ecosystem.languages.length > 0 ? ecosystem.id : undefined,
        };
      }),
  );
}

const NOT_FOR_DAILY_USE =
  /[$<>{}%`*]|\.\.\.(?<!\/\.\.\.)|(^| )(sudo|-p|--package|--target|--manifest-path|--(no-)?(build|restore)|--system|--release|--doc|-k|-run|--filter|-pl)\b|cover|--cov|junit|report|github|output|shard|profile|out-?dir| :\w| [/~]/i;

/** Whether a line would work as it stands, on anyone's machine, for the whole project. */
function isPortable({ text, words }: Shown, dir: Dir): boolean {
  const paths = unwrap(words)
    .slice(1)
    .filter((word) => /^[\w.][\w.-]*(\/[\w./-]*|\.(py|txt|[jt]s|toml|json|ya?ml|slnx?))$/.test(word));
  const exists = (path: string): boolean => dir.has(path) || dir.hasFolder(path.replace(/\/\.\.\.$/, ''));
  const program = words[0] ?? '';
  return (
    text.length <= 90 &&
    !NOT_FOR_DAILY_USE.test(text) &&
    paths.every(exists) &&
    (!program.includes('/') || /vendor\/bin\//.test(program) || dir.has(program))
  );
}

/** A task as the team spells it. This also brings in scripts from outside the usual folders. */
function respelled(shown: Shown, dir: Dir): Candidate[] {
  const [{ runner, task, list } = {}, another] = invocationsOf(shown.words, dir, dir);
  if (!runner?.keepsSpelling || !task || another || (list && shown.place === 'ci') || toolEffects(shown.words)?.length)
    return [];
  const hasArguments = unwrap(shown.words).length > unwrap(runner.spell(task.name, dir).split(' ')).length;
  return hasArguments || /^\w+=/.test(shown.text)
    ? []
    : fromTask(runner, task, dir, list?.source ?? '').map((candidate) => ({ ...candidate, run: shown.text }));
}

/** A tool that the team runs directly. */
function fromShown(
  { text: run, source, words, place, inSentence }: Shown,
  dir: Dir,
  offered: Candidate[],
): Candidate[] {
  const effects = toolEffects(words) ?? [];
  const [{ key, roles: [role] = [], inverted, ecosystem } = {}] = effects;
  if (!key || !role || effects.length > 1 || inverted || (inSentence && words.length === 1)) return [];
  if (invocationsOf(words, dir, dir).some(({ task, exists, list }) => (task && list) || exists === 'no')) return [];
  if (ecosystem && !packagesIn(dir).some((each) => each.ecosystem.id === ecosystem)) return [];
  const rivals = offered.filter((offer) => offer.role === role && offer.ecosystem === ecosystem);
  // Another package manager than the project's is for its users. CI narrows and instruments its test runs.
  if (role === 'install' && rivals.length > 0 && !rivals.some((rival) => rival.key === key)) return [];
  if (
    role === 'test' &&
    (/::|test_|_test|\.(test|spec)\.|_spec/.test(run) || (place === 'ci' && rivals.some((rival) => rival.key === key)))
  )
    return [];
  return key === 'prettier' && role === 'lint'
    ? []
    : [{ role, run, source, key, basis: 'shown', effects, ecosystem, place }];
}

/** Where two score the same, the earlier one wins. */
export function candidatesIn(dir: Dir, allShown: Shown[]): Candidate[] {
  const shown = allShown.filter((each) => each.place !== 'readme' && isPortable(each, dir));
  const offered = defaults(dir);
  const direct = shown.flatMap((each) => fromShown(each, dir, offered));
  const asSpelled = (offer: Candidate): Candidate => {
    const seen = offer.basis === 'plain' && direct.find(({ key }) => key === offer.key);
    return seen ? { ...offer, run: seen.run, source: seen.source } : offer;
  };
  const spelled = shown.flatMap((each) => respelled(each, dir)).sort((a, b) => a.run.length - b.run.length);
  return [...spelled, ...ownTasks(dir), ...offered.map(asSpelled), ...direct];
}
