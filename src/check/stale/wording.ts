// English cues that a sentence does not claim that something is there now.
import type { Setting, Span } from './document.ts';

const anyOf = (words: string): RegExp =>
  new RegExp(`(?<![\\w-])(${words.trim().replace(/\s*\n\s*/g, '|')})(?![\\w-])`, 'i');

const EXAMPLE = anyOf(`e\\.?g\\.?|examples?|for instance|such as|like|say|imagine|suppose|hypothetical|samples?
  becomes?|maps? to|would|might|named|called|naming`);
const DENIAL =
  anyOf(`no|not|never|don['’]?t|doesn['’]?t|isn['’]?t|won['’]?t|cannot|avoid|without|instead of|rather than|bad|wrong
  incorrect|forbidden|prohibited|banned|unlike`);
const PAST_OR_FUTURE =
  anyOf(`old|former(ly)?|previous(ly)?|used to|was|were|removed?|deleted?|deprecated|renamed|moved from
  migrated|replace[sd]|planned|future|proposed|will|todo|once`);
const MAKING =
  anyOf(`creat(e[sd]?|ing)|generat(e[sd]?|ing)|writ(es?|ten|ing)|sav(e[sd]?|ing)|outputs?|produce[sd]?|emit(s|ted)?
  add(ing)? an?|new|cop(y|ie[sd])|download(s|ed)?|clone[sd]?|scaffolds?|installs|installed|builds|built|compile[sd]`);
const CONDITION = anyOf('if|unless|optional(ly)?|whether');
const ELSEWHERE =
  anyOf(`upstream|(other|another|separate|sibling|external|their|target|consumer|consuming) (repo\\w*|projects?|apps?)
  (your|users?['’]s?) (own )?(projects?|apps?|applications?|home)|branch(es)?|endpoints?|routes?|urls?|container`);

const LATER =
  anyOf(`(is|are|gets?|be|been|was|were) (\\w+ )?(\\w+-)?(created|generated|written|produced|removed|deleted|gone|built|ignored)
  no longer|(does|do)(n['’]?t| not) (yet )?exist|not yet|if (it|they|one|present|any|available|needed|missing|absent)
  (when|where) (present|it exists|available)|git-?ignored|untracked|(not|never) (be )?(committed|tracked|checked in)|optional|planned
  auto-?generated|generated|deprecated|removed|create (it|one)|for example|branch|(in|of|from) the \\S+ repo\\w*|at runtime|local[- ]only`);

const OTHER_TOPIC =
  anyOf(`examples?|samples?|templates?|planned|future|roadmap|proposed|todo|migrat\\w+|deprecated|removed|history
  changelog|anti-?patterns?|don['’]?ts?|naming|bad|wrong|outputs?|generated`);

const MARKS = /[❌🚫✗✘⛔]/u;

/** Whether the words before something, or a comment on it, make it an example, a ban, a plan or a product. */
export const hedges = (words: string): boolean =>
  MARKS.test(words) || [EXAMPLE, DENIAL, PAST_OR_FUTURE, MAKING, CONDITION, ELSEWHERE].some((cue) => cue.test(words));

/** The same for a command, whose purpose is often to build, create or remove something. */
export const hedgesCommand = (words: string): boolean =>
  MARKS.test(words) ||
  [
    EXAMPLE,
    DENIAL,
    ELSEWHERE,
    /\b(old|formerly|previously|used to|was|deprecated|planned|if (present|available|it exists|there is)|add an?)\b/i,
  ].some((cue) => cue.test(words));

export const hedgesAfter = (words: string): boolean => LATER.test(words);

export const isOtherTopic = ({ headings }: Setting): boolean =>
  headings.length > 1 && OTHER_TOPIC.test(headings.at(-1) ?? '');

/** Whether the text around a span says that what it names is there now. */
export function isClaimed(span: Span, isHedge: (words: string) => boolean = hedges): boolean {
  return !isHedge(span.before) && !isHedge(span.leadIn) && !hedgesAfter(span.after) && !isOtherTopic(span);
}

/** `See`, `defined in` and their like, right before a name. */
export const pointsAt = (before: string): boolean =>
  /\b(see( also)?|read|consult|refer to|follow|(documented|described|defined|explained|listed|lives?|located|implemented|is|are|found) in):?( the)? $/i.test(
    before.slice(-40),
  );

const STAND_IN =
  /^(foo\w*|bar|baz|qux|my|your|some|something|x{1,}|y{1,}|z|xyz|abc|n{2,}|yyyy\w*|example|name|filename|specific|whatever|placeholder|thing)$/;
const STAND_IN_NAME =
  /^((test|new|the)[-_]?)?(file|path|module|feature|component|package|folder|dir|script|class|[a-c])([-_.]?(test|spec|\d))?(\.\w+)*$/i;

/** `path/to/file.ts`, `MyComponent.tsx`, `test_foo.py`. */
export function isPlaceholder(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return (
    /(^|\/)path\/to\b|\.\.\./.test(name) ||
    words.split(/[^a-z]+/).some((word) => STAND_IN.test(word)) ||
    name.split('/').some((part) => STAND_IN_NAME.test(part) && !/^package(-lock)?\.json$/.test(part))
  );
}
