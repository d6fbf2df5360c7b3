// Every command that could fill a role: the project's tasks, its ecosystems' defaults, and what CI and the docs run.
import { type Effect, keysOf, labelOf, taskKey, toolEffects, traceTask } from './classify.ts';
import type { Dir } from './dir.ts';
import type { Offer } from './ecosystems/ecosystem.ts';
import type { Shown } from './evidence/shown.ts';
import { isSideJob, meaningOf, nameShips, nameWatches } from './names.ts';
import { packagesIn } from './packages.ts';
import { RUNNERS } from './runners/index.ts';
import type { Runner, Task } from './runners/runner.ts';
import { scripts } from './runners/scripts.ts';
import { splitCommands, unwrap } from './shell.ts';
import { invocationsOf, tasksOf } from './tasks.ts';
import type { Command, Role } from './types.ts';
import { isPresent } from './values.ts';

export interface Candidate extends Command {
  role: Role;
  /** What CI and the docs know it by. */
  key: string;
  /** Why it may fill the role: how well a task's name fits, that only its body does, or where else it comes from. */
  basis: 'exact' | 'close' | 'partial' | 'body' | 'default' | 'shown' | NonNullable<Offer['standing']>;
  effects: Effect[];
  ecosystem?: string;
  handicap?: number;
}

/** The roles that a task can fill, given its name and what it runs. */
export function rolesOfTask(label: string, effects: Effect[]): [Role, Candidate['basis']][] {
  if (nameShips(label) || effects.length === 0 || effects.some(({ ships }) => ships)) return [];
  const meaning = meaningOf(label);
  const does = (role: Role): boolean => effects.some(({ roles }) => roles.includes(role));
  // Most tasks install or build first, which says nothing about what they are for.
  const telling = effects.filter(({ roles: [role] }) => role && role !== 'install' && role !== 'build');
  const isOpaque = effects.some(({ roles }) => roles.length === 0);
  const roles: [Role, Candidate['basis']][] = [];
  if (meaning) {
    const { role, fit } = meaning;
    // `make install` usually installs the product, and `start` may be the production server.
    const needsProof = role === 'install' && (/^install/.test(label) || fit !== 'exact');
    const isPlausible = role === 'dev' || (isOpaque && !needsProof) || (role === 'lint' && does('typecheck'));
    if (does(role) || isPlausible) roles.push([role, isSideJob(label) ? 'partial' : fit]);
    if (isSideJob(label) && role !== 'test') return [];
  }
  const bodyRoles = new Set(
    (telling.length > 0 ? telling : effects).flatMap(({ roles: [role], inverted }) =>
      inverted && role === 'lint' ? ['format' as const] : inverted ? [] : (role ?? []),
    ),
  );
  for (const role of bodyRoles) {
    const isGeneric = /^(check|checks|fix|verify|validate)$/.test(label) && role !== 'test' && role !== 'build';
    if (role === meaning?.role || isSideJob(label) || !(isGeneric || (bodyRoles.size === 1 && !isOpaque))) continue;
    if (role !== 'install' && role !== 'dev' && (!meaning || roles.length === 0 || role === 'typecheck'))
      roles.push([role, isGeneric && bodyRoles.size === 1 ? 'close' : 'body']);
  }
  return roles;
}

function fromTask(runner: Runner, task: Task, dir: Dir, source: string): Candidate[] {
  const label = labelOf(runner, task.name);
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
  /[$<>{}%`*]|\.\.\.(?<!\/\.\.\.)|(^| )(sudo|-p|--package|--target|--manifest-path|--(no-)?(build|restore)|--system|--release|--doc|-k|-run|--filter|-pl)\b|cover|--cov|junit|report|github|output|shard|profile| :\w/i;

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

function fromShown(shown: Shown, dir: Dir): Candidate[] {
  if (shown.place === 'readme' || !isPortable(shown, dir)) return [];
  const { text: run, source, words } = shown;
  const [invocation] = invocationsOf(words, dir, dir);
  const effects = toolEffects(words) ?? [];
  // A script outside the usual folders is a candidate once the project is seen to run it.
  if (invocation?.runner === scripts && invocation.task && effects.length === 0) {
    return unwrap(words).length === 1
      ? fromTask(scripts, invocation.task, dir, source).map((candidate) => ({ ...candidate, run }))
      : [];
  }
  const [effect] = effects;
  const [role] = effect?.roles ?? [];
  if (
    invocation?.task ||
    invocation?.exists === 'no' ||
    !effect ||
    !role ||
    effects.length > 1 ||
    effect.inverted ||
    (effect.key === 'prettier' && role === 'lint')
  )
    return [];
  const isOurs = !effect.ecosystem || packagesIn(dir).some(({ ecosystem }) => ecosystem.id === effect.ecosystem);
  // A tool that is merely named, as `mypy` is in "we use `mypy`", is evidence but no command.
  const isMention = shown.place === 'guide' && words.length === 1;
  const isNarrow = role === 'test' && /::|test_|_test|\.(test|spec)\.|_spec/.test(run);
  return isOurs && !isMention && !isNarrow
    ? [{ role, run, source, key: effect.key, basis: 'shown', effects, ecosystem: effect.ecosystem }]
    : [];
}

export function candidatesIn(dir: Dir, shown: Shown[]): Candidate[] {
  const seen = shown.flatMap((each) => fromShown(each, dir));
  // For a script, the team's own spelling comes first.
  return [
    ...seen.filter(({ basis }) => basis !== 'shown'),
    ...ownTasks(dir),
    ...defaults(dir),
    ...seen.filter(({ basis }) => basis === 'shown'),
  ];
}
