// Finds statements of two files that give different answers to one question, however they are worded.
import { type Statement, sectionOf } from '../../assistants/shared-text/statements.ts';
import { groupBy, unique, uniqueBy, wordList } from '../../base/util.ts';
import { textOf } from '../../formats/outline/part.ts';
import { commandsOf, isShell, withoutComment } from './code-blocks.ts';
import { entryName } from './entries.ts';
import { bestPairs, neighbours } from './reworded.ts';
import {
  deniedIn,
  hasNegation,
  isNegation,
  isTerm,
  overlapOf,
  sentencesIn,
  sharedBy,
  spansIn,
  stem,
  termsOf,
  tokensOf,
} from './terms.ts';

export interface Conflict {
  earlier: Statement;
  later: Statement;
  /** What each says where they differ. */
  answers: [string, string];
}

/** One sentence of a statement. */
interface Claim {
  statement: Statement;
  text: string;
  tokens: string[];
  terms: ReadonlySet<string>;
}

/** What a claim says to some question: 13 to "how many mixins", or "strict" to "strict or lenient". */
interface Answer {
  question: string;
  value: string;
  claim: Claim;
  /** The terms that two claims must share besides, to be about one thing. */
  needs: number;
}

/** Words that exclude each other. `a/b` are one choice. */
const OPPOSITES = [
  'strict lenient/loose/relaxed/permissive',
  'tabs/tab spaces/space',
  'single double',
  'enabled disabled',
  'required/mandatory optional',
  'allowed/permitted forbidden/prohibited/banned',
  'absolute relative',
  'synchronous asynchronous',
  'uppercase lowercase',
  'rebase squash',
  'camelcase snake kebab pascalcase',
  'english chinese japanese portuguese spanish german french korean',
].map((group) => group.split(' ').map((choice) => choice.split('/')));

/** A project has one of each, so it is enough that two files name different ones. */
const RIVAL_TOOLS = ['npm pnpm yarn bun', 'jest vitest mocha', 'poetry uv pipenv pdm', 'mvn gradle'].map(wordList);
const GLOBAL_INSTALL = /\s(-g|--global)\b/;

/** A number after one of these is its version. */
const VERSIONED = wordList(`
  angular django dotnet electron elixir flutter go java jdk kotlin laravel mysql net next node nodejs nuxt php pnpm postgres
  postgresql python rails react redis ruby rust svelte swift tailwind typescript vite vue`);

const isNumber = (token: string | undefined): token is string => /^\d/.test(token ?? '');
const isProse = ({ part }: Statement): boolean =>
  ['item', 'row', 'lead', 'sentences'].includes(part.kind) || (part.kind === 'paragraph' && part.parts.length === 0);

function claimsOf(statement: Statement): Claim[] {
  const { part, text } = statement;
  const texts = isProse(statement) ? sentencesIn(text) : isShell(part) ? commandsOf(part) : [];
  return texts.map((one) => ({ statement, text: one, tokens: tokensOf(one), terms: termsOf(one) }));
}

function numberAnswers(claim: Claim): Answer[] {
  // Numbers in code are examples, and a number counts nothing in the next clause.
  const tokens = tokensOf(claim.text.replace(/`[^`]*[a-z][^`]*`|\]\([^)]*\)|#\d+|[,;)]|(?<=\d)[:*]/gi, ' of ')).filter(
    (token) => !['js', 'v', 'css', 'version'].includes(token),
  );
  return tokens.flatMap((value, at): Answer[] => {
    const before = tokens[at - 1] ?? '';
    if (!isNumber(value)) return [];
    if (VERSIONED.has(before)) return [{ question: `${before} version`, value, claim, needs: 0 }];
    if (before === 'port') return [{ question: 'port', value, claim, needs: 2 }];
    const following = tokens.slice(at + 1, at + 3);
    const end = following.findIndex((token) => !isTerm(token) || isNumber(token));
    const counted = following.slice(0, end < 0 ? undefined : end);
    return counted.map((noun) => ({ question: stem(noun), value, claim, needs: 1 }));
  });
}

function choiceAnswers(claim: Claim): Answer[] {
  const { tokens } = claim;
  const chosen = tokens.filter((_, at) => !tokens.slice(Math.max(0, at - 2), at).some(isNegation));
  return OPPOSITES.flatMap((group, index) => {
    const [value, another] = group.flatMap((words) => words.find((word) => chosen.includes(word)) ?? []);
    const [same] = group.find((words) => value && words.includes(value)) ?? [];
    return same && !another ? { question: `choice ${index}`, value: same, claim, needs: 2 } : [];
  });
}

function toolAnswers(claim: Claim): Answer[] {
  const named = GLOBAL_INSTALL.test(claim.text) ? [] : claim.tokens;
  return RIVAL_TOOLS.flatMap((tools, index) =>
    named.filter((token) => tools.has(token)).map((value) => ({ question: `tool ${index}`, value, claim, needs: 0 })),
  );
}

const answersOf = (claim: Claim): Answer[] => [
  ...(isProse(claim.statement) ? [...numberAnswers(claim), ...choiceAnswers(claim)] : []),
  ...toolAnswers(claim),
];

/** Version 3.10 is no other answer than 3.10.2. */
const agree = (one: string, other: string): boolean =>
  `${one}.`.startsWith(`${other}.`) || `${other}.`.startsWith(`${one}.`);

type Scored = Conflict & { score: number };

const conflictOf = (a: Claim, b: Claim, answers: [string, string]): Scored => ({
  earlier: a.statement,
  later: b.statement,
  answers,
  score: overlapOf(a.terms, b.terms),
});

/** Below this, two sentences that share a word or two are about different things. */
const SAME_MATTER = 0.25;
/** Bounds the pairs that are tried for one question. */
const MOST_ANSWERS = 30;

/** A file that gives the other's answer too knows of both, and they are then answers to two questions. */
function differentAnswers(earlier: readonly Claim[], later: readonly Claim[]): Scored[] {
  const known = groupBy(earlier.flatMap(answersOf), ({ question }) => question);
  return [...groupBy(later.flatMap(answersOf), ({ question }) => question)].flatMap(([question, given]) => {
    const old = known.get(question) ?? [];
    const onlyIn = (these: readonly Answer[], those: readonly Answer[]): Answer[] =>
      these.filter(({ value }) => !those.some((other) => agree(value, other.value))).slice(0, MOST_ANSWERS);
    const [ours, theirs] = [onlyIn(old, given), onlyIn(given, old)];
    const pairs = ours.flatMap((a) =>
      theirs.flatMap((b) => {
        const shared = sharedBy(a.claim.terms, b.claim.terms).filter((term) => term !== question && !isNumber(term));
        const conflict = conflictOf(a.claim, b.claim, [a.value, b.value]);
        return a.needs === 0 || (shared.length >= a.needs && conflict.score >= SAME_MATTER) ? conflict : [];
      }),
    );
    const isOfProject = given[0].needs === 0;
    if (
      isOfProject &&
      (ours.length < Math.min(old.length, MOST_ANSWERS) || theirs.length < Math.min(given.length, MOST_ANSWERS))
    )
      return [];
    return isOfProject ? bestPairs(pairs).slice(0, 1) : uniqueBy(bestPairs(pairs), ({ answers }) => answers.join());
  });
}

const SAME_BUT_DENIED = 0.6;

/** A longer lead may have a "not" that is not about its items. */
const SHORT_LABEL = 4;

/** A list below "Never:" denies its items without a word of their own. */
function isTurned({ key, within }: Statement): boolean {
  const label = within.find(({ kind }) => kind === 'lead' || kind === 'item' || kind === 'section');
  return key.startsWith('not') && label !== undefined && tokensOf(textOf(label)).length <= SHORT_LABEL;
}

/** Whether one claim denies what the other says, in a statement that denies nothing. */
function denies(one: Claim, { terms, statement }: Claim): boolean {
  const denied = isTurned(one.statement) ? [...one.terms] : deniedIn(one.text);
  const isPlain = !statement.key.startsWith('not') && !hasNegation(statement.text);
  return isPlain && denied.length > 0 && denied.every((term) => terms.has(term));
}

function denials(earlier: readonly Claim[], later: readonly Claim[]): Scored[] {
  const near = neighbours(earlier.filter(({ statement }) => isProse(statement)));
  return later
    .filter(({ statement }) => isProse(statement))
    .flatMap((b) =>
      near(b)
        .filter((a) => overlapOf(a.terms, b.terms) >= SAME_BUT_DENIED && (denies(a, b) || denies(b, a)))
        .map((a) => conflictOf(a, b, denies(a, b) ? ['no', 'yes'] : ['yes', 'no'])),
    );
}

/** The name of an entry, or the heading of the section that a statement opens. */
function subjectOf(statement: Statement): string {
  const section = sectionOf(statement);
  const heading = section?.level && section.parts[0] === statement.part ? textOf(section) : '';
  return [...termsOf(entryName(statement.part) ?? heading)].sort().join(' ');
}

/** A form with gaps to fill, such as `feat/<name>`. */
const FORM = /^\S*[{<]\w[\w-]*[}>]\S*$/;

/** Two statements on one subject that each give a form for it, and not the same. */
function differentForms(earlier: readonly Statement[], later: readonly Statement[]): Scored[] {
  const formsIn = ({ text }: Statement): string[] => spansIn(text).filter((span) => FORM.test(span));
  const withForm = (all: readonly Statement[]): Statement[] =>
    all.filter((one) => isProse(one) && formsIn(one).length === 1 && subjectOf(one));
  const known = groupBy(withForm(earlier), subjectOf);
  return withForm(later).flatMap((statement) => {
    const [old] = known.get(subjectOf(statement)) ?? [];
    const [[a = ''], [b = '']] = [old ? formsIn(old) : [], formsIn(statement)];
    const shape = (form: string): string => form.replace(/[{<][\w-]+[}>]/g, '*');
    return old && shape(a) !== shape(b) ? { earlier: old, later: statement, answers: [a, b], score: 1 } : [];
  });
}

/** `earlier` and `later` are all that each side says, also what both do. */
export function conflicts(earlier: readonly Statement[], later: readonly Statement[]): Conflict[] {
  const [old, fresh] = [earlier.flatMap(claimsOf), later.flatMap(claimsOf)];
  const [oldKeys, freshKeys] = [earlier, later].map((all) => new Set(all.map(({ key }) => key)));
  const found = [...differentAnswers(old, fresh), ...denials(old, fresh), ...differentForms(earlier, later)];
  return bestPairs(found.filter((pair) => !freshKeys?.has(pair.earlier.key) && !oldKeys?.has(pair.later.key)));
}

/** In a longer statement, one plain word for another is most often a synonym. */
const SHORT = 5;

/** Where two statements are the same but for one term on either side, those two. */
export function swappedTerms({ text: one, part }: Statement, { text: other }: Statement): [string, string] | undefined {
  const own = (text: string, rival: string): string[] => {
    const terms = termsOf(rival);
    return unique(tokensOf(text).filter((token) => isTerm(token) && !terms.has(stem(token))));
  };
  const [ours, theirs] =
    part.kind === 'code' ? [one, other].map((code) => code.split('\n').map(withoutComment).join('\n')) : [one, other];
  const [[a, ...moreA], [b, ...moreB]] = [own(ours ?? '', theirs ?? ''), own(theirs ?? '', ours ?? '')];
  // Two things can both be forbidden.
  if (!a || !b || part.kind === 'lead' || moreA.length + moreB.length > 0 || hasNegation(one) || hasNegation(other))
    return undefined;
  const isName = (token: string, text: string): boolean =>
    isNumber(token) || tokensOf((text.match(/`[^`]+`|(?<=\w )\p{Lu}\S*/gu) ?? []).join(' ')).includes(token);
  return part.kind === 'code' ||
    (termsOf(one).size <= SHORT && !one.startsWith('`')) ||
    (isName(a, one) && isName(b, other))
    ? [a, b]
    : undefined;
}
