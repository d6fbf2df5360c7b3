import type { Dir } from '../dir.ts';
import { at, entriesAt, keysAt, textsAt } from '../values.ts';

export const PYPROJECT = 'pyproject.toml';
export const PYTHON_LOCKS: Record<string, string> = {
  'uv.lock': 'uv',
  'poetry.lock': 'poetry',
  'pdm.lock': 'pdm',
  'Pipfile.lock': 'pipenv',
  Pipfile: 'pipenv',
};

function ownManager(dir: Dir): { name: string; file: string } | undefined {
  const lock = dir.first(...Object.keys(PYTHON_LOCKS));
  if (lock) return { name: PYTHON_LOCKS[lock] as string, file: lock };
  const tool = at(dir.data(PYPROJECT), 'tool');
  // `tool.hatch` and `tool.pdm` also configure build backends, which say nothing about how people work.
  const name = at(tool, 'poetry')
    ? 'poetry'
    : at(tool, 'hatch', 'envs')
      ? 'hatch'
      : at(tool, 'uv')
        ? 'uv'
        : at(tool, 'pdm', 'scripts') || at(tool, 'pdm', 'dev-dependencies')
          ? 'pdm'
          : undefined;
  if (name) return { name, file: PYPROJECT };
  return at(dir.data('hatch.toml'), 'envs') ? { name: 'hatch', file: 'hatch.toml' } : undefined;
}

/** Undefined stands for pip. A member of a uv workspace uses the root's lockfile. */
export function pythonManager(dir: Dir): { name: string; source: string } | undefined {
  const home = dir
    .upwards()
    .find((each) => (each === dir ? ownManager(each) : at(each.data(PYPROJECT), 'tool', 'uv', 'workspace')));
  const found = home && ownManager(home);
  return found && { name: found.name, source: home.pathOf(found.file) };
}

export const requirementFiles = (dir: Dir): string[] =>
  [
    ...dir.children().files.filter((name) => name.includes('requirements')),
    ...dir.filesIn('requirements').map((name) => `requirements/${name}`),
  ].filter((name) => name.endsWith('.txt'));

export const packageName = (requirement: string): string =>
  (/^[\w.-]*/.exec(requirement.trim())?.[0] ?? '').toLowerCase().replaceAll('_', '-');

export function runtimeRequirements(dir: Dir): string[] {
  const data = dir.data(PYPROJECT);
  return [
    ...textsAt(data, 'project', 'dependencies'),
    ...keysAt(data, 'tool', 'poetry', 'dependencies'),
    ...keysAt(dir.data('Pipfile'), 'packages'),
    ...dir.text('requirements.txt').split('\n'),
  ].map(packageName);
}

/** Every package that the project asks for, in any group. */
export function requirementsOf(dir: Dir): Set<string> {
  return dir.cached(requirementsOf, () => {
    const data = dir.data(PYPROJECT);
    const groups = [
      ['dependency-groups'],
      ['project', 'optional-dependencies'],
      ['tool', 'pdm', 'dev-dependencies'],
    ].flatMap((keys) => entriesAt(data, ...keys));
    const listed = [
      ...groups.flatMap(([, group]) => textsAt(group)),
      ...textsAt(data, 'tool', 'uv', 'dev-dependencies'),
      ...keysAt(data, 'tool', 'poetry', 'dev-dependencies'),
      ...entriesAt(data, 'tool', 'poetry', 'group').flatMap(([, group]) => keysAt(group, 'dependencies')),
      ...entriesAt(data, 'tool', 'hatch', 'envs').flatMap(([, env]) => textsAt(env, 'dependencies')),
      ...keysAt(dir.data('Pipfile'), 'dev-packages'),
      ...requirementFiles(dir).flatMap((file) => dir.text(file, 'warning').split('\n')),
      ...['setup.py', 'setup.cfg'].flatMap((file) => dir.text(file).split(/["'\n]/)),
    ];
    return new Set([...runtimeRequirements(dir), ...listed.map(packageName)]);
  });
}

/** A program as it runs in the project's environment. One that the project does not install is expected on the PATH. */
export function pythonTool(dir: Dir, program: string, provider = program): string {
  const manager = pythonManager(dir)?.name;
  const isInstalled = dir
    .upwards()
    .some((each) =>
      [provider, `${provider}-uv`, `${provider}-cov`, `${provider}-asyncio`].some((name) =>
        requirementsOf(each).has(name),
      ),
    );
  return manager && (isInstalled || program === 'python' || program === 'pytest')
    ? `${manager} run ${program}`
    : program;
}
