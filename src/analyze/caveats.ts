// What must be said beside a command, where its role promises more than it does.
import type { Role } from '../config/roles.ts';
import type { Candidate } from './candidates.ts';
import { namesAPart } from './names.ts';
import { splitCommands } from './shell.ts';

/** Arguments that choose among the tests. */
const SELECTS =
  /(?<= )(-short|--lib|-m ["']not [^"'`]{1,60}["']|--(filter|project|testsuite)[ =][\w@/-]+|(\.\/)?tests?\/unit\w*)(?=[ /]|$)/g;
/** The one task that a task hands its work to, where that is named for a part. */
const HANDS_OVER = /^(?:npm run|pnpm(?: run)?|yarn(?: run)?|bun run) ((?:\w+:test|test:unit)[\w:]*)$/;

function ofTests({ task, effects, run, basis }: Candidate): string | undefined {
  if (run.startsWith('ctest ')) return 'after the build';
  if (run.endsWith(' jvmTest')) return 'the JVM target only';
  if (!task) return undefined;
  if (/\bunit\b/i.test(run)) return 'unit tests only';
  if (/\btox -e \S+-/.test(run)) return 'one of its environments';
  if (basis === 'partial' && namesAPart(task.label, [])) return 'that suite only';
  const [first, second] = splitCommands(task.body);
  const other = !second && HANDS_OVER.exec(first?.text ?? '')?.[1];
  if (other) return `runs \`${other}\` only`;
  // A program that is not known may run the rest.
  const [only, another] = effects.filter(({ roles: [role = 'test'] }) => role === 'test');
  const [selection, more] = (!another && only?.line?.text.match(SELECTS)) || [];
  return selection && !more ? `with \`${selection}\`` : undefined;
}

function ofBuild({ effects }: Candidate): string | undefined {
  const isImage = effects.length > 0 && effects.every(({ line }) => /^docker (buildx )?build /.test(line?.text ?? ''));
  return isImage ? 'a Docker image' : undefined;
}

function ofFormat({ effects }: Candidate): string | undefined {
  return effects.length > 0 && effects.every(({ roles, inverted }) => inverted && roles[0] === 'format')
    ? 'only checks'
    : undefined;
}

function ofDev({ effects }: Candidate): string | undefined {
  const [only, another] = effects;
  const startsOutput = /\b(next start|(node|bun) (\S+ ){0,5}(\.\/)?(dist|out)\/)/.test(only?.line?.text ?? '');
  return startsOutput && !another ? 'after the build' : undefined;
}

const CAVEATS: Partial<Record<Role, typeof ofTests>> = { test: ofTests, build: ofBuild, format: ofFormat, dev: ofDev };

export const caveatOf = (candidate: Candidate): string | undefined => CAVEATS[candidate.role]?.(candidate);
