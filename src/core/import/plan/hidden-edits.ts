/** An unknown value hides an edit to its own expression. The new expression, given the old values, shows it. */
import { remember } from '../../base/collections';
import { equal, field, isEmpty, isObject, parseJson, type Value as Json } from '../../base/json';
import { TERRAFORM_DATA } from '../../catalog/built-in';
import { elementsOf } from '../../hcl/parts';
import { CHARACTERS_PER_STEP, plainOf } from '../../hcl/plain';
import { DEEPEST_VALUE, holdsShuffled, listIn, type Value } from '../../hcl/value';
import { Work } from '../../hcl/work';
import type { Configuration } from '../../input/configuration';
import type { PlanJson } from '../../input/plan-json';
import type { ArgumentEdit } from '../../model/change';
import type { InstanceId } from '../../model/stack';
import type { Draft } from '../draft';
import { observedAt } from '../values';
import { Evaluation, inputsOf } from './evaluation';
import { NO_TRACE } from './leads';
import { partsAt } from './written';

/** In elements visited and pairs compared, for one argument. A larger value is taken to be unedited. */
const ALLOWANCE = 100_000;

export class HiddenEdits {
  private readonly evaluation: Evaluation;
  private readonly bodies = new Map<InstanceId, Value | undefined>();

  constructor(
    private readonly draft: Draft,
    plan: PlanJson,
    sources: Configuration,
  ) {
    this.evaluation = new Evaluation(draft, inputsOf(plan), sources, () => NO_TRACE, 'before');
  }

  /** Undefined if the argument would keep its value were all that it reads to keep theirs, or if nothing can tell. */
  at(id: InstanceId, path: string): ArgumentEdit | undefined {
    const values = this.draft.valuesOf(id);
    if (observedAt(values, path) === 'same') return undefined;
    const body = remember(this.bodies, id, () => this.evaluation.argumentsOf(id));
    // A repeated block holds the path many times.
    let [parts, stored]: [Value[], Json[]] = [body ? [body] : [], [values.before]];
    for (const name of path.split('.')) {
      const objects = parts.flatMap((part) => (listIn(part) && elementsOf(part)) || part);
      parts = partsAt(objects, name);
      stored = stored.flatMap(itemsOf).map((object) => field(object, name));
    }
    const work = new Work(ALLOWANCE);
    if (!work.affords(parts.length * stored.length)) return undefined;
    const given = parts.map((part) => plainOf(part, work)).filter((one) => one !== undefined);
    if (given.every((one) => stored.some((old) => equal(one, old)))) return undefined;

    const isAlike = given.every((one) => stored.some((old) => mayBeStoredAs(one, old, work)));
    const isVerbatim = this.draft.blockOf(id).type === TERRAFORM_DATA && !parts.some(holdsShuffled);
    if (isVerbatim && !isAlike) return { rewritten: true };
    return isVerbatim || !isAlike ? { rewritten: true, guessed: true } : undefined;
  }
}

function itemsOf(value: Json): Json[] {
  return Array.isArray(value) ? value : [value];
}

function documentIn(value: Json): Json {
  return (typeof value === 'string' && /^\s*[[{]/.test(value) && parseJson(value)) || value;
}

/** Providers reformat JSON, sort sets, unwrap a list of one and fill in defaults. */
function mayBeStoredAs(value: Json, stored: Json, work: Work, depth = 0): boolean {
  const characters = [value, stored].reduce<number>((sum, one) => sum + (typeof one === 'string' ? one.length : 0), 0);
  if (depth > DEEPEST_VALUE || !work.affords(1 + characters / CHARACTERS_PER_STEP)) return true;
  if (value == null || (isEmpty(value) && isEmpty(stored))) return true;
  const [given, old] = [documentIn(value), documentIn(stored)];
  const isAlike = (part: Json, oldPart: Json): boolean => mayBeStoredAs(part, oldPart, work, depth + 1);
  if (Array.isArray(given) || Array.isArray(old)) {
    const [items, olds] = [itemsOf(given), itemsOf(old)];
    return (
      items.every((item) => olds.some((one) => isAlike(item, one))) &&
      olds.every((one) => items.some((item) => isAlike(item, one)))
    );
  }
  if (isObject(given)) return Object.keys(given).every((key) => isAlike(given[key], field(old, key)));
  return !isObject(old) && maySpell(String(given), String(old ?? ''));
}

const DIGEST = /^([\da-f]{40}|[\da-f]{64})$/;
const LINK = /^(arn:|https:|\/?projects\/|\/subscriptions\/)/;

/** They also fold case, trim a DNS name, store a digest for a script, and swap a name for its ARN or link. */
function maySpell(text: string, stored: string): boolean {
  const [given = '', old = ''] = [text, stored].map((one) => one.trim().toLowerCase().replace(/\.$/, ''));
  const names = (link: string, name: string): boolean => LINK.test(link) && link.indexOf(name) > 0;
  return given === old || (DIGEST.test(old) && !DIGEST.test(given)) || names(given, old) || names(old, given);
}
