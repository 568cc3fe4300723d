/** Checks the addresses, steps and guesses that a caller names, so that a typo is not silently ignored. */
import { closest, distance } from 'fastest-levenshtein';
import { movedBy, renameTo } from './analysis/edits/move';
import type { Prediction } from './analysis/predict';
import { traitsAt } from './analysis/traits';
import { withoutKeys } from './base/address';
import { at, unique } from './base/collections';
import { topOf } from './base/paths';
import type { Analysis } from './describe/analysis';
import { PULUMI_PROFILES } from './engines/pulumi/profiles';
import { InputError } from './input/errors';
import { checkShape, mapOf, satisfying, type Format } from './input/shape';
import { EDIT_SYNTAX, isComplete } from './model/edit-flags';
import { blockOf, findInstances, labelOf } from './model/lookup';
import type { Model } from './model/model';
import type { ConfigEdit, Settings } from './model/settings';
import type { BlockId, InstanceId } from './model/stack';

const DURATIONS: Format = {
  title: 'a list of durations',
  shape: mapOf(
    satisfying('a positive number of seconds', (value) => typeof value === 'number' && value > 0 && value <= 1e9),
  ),
  remedy: 'Durations are a JSON object such as {"create aws_db_instance.main": 600}.',
};

export function checkDurations(name: string, json: unknown): Record<string, number> {
  return checkShape(name, json, DURATIONS);
}

export function checkParallelism(parallelism: number): void {
  if (Number.isInteger(parallelism) && parallelism >= 1) return;
  throw new InputError(String(parallelism), 'is not a parallelism', 'Give a whole number of 1 or more.');
}

export function checkEngine(engine: string): void {
  const keys: string[] = PULUMI_PROFILES.map(({ key }) => key);
  if (!keys.includes(engine)) throw new InputError(engine, 'is not an engine', `Choose one of ${keys.join(', ')}.`);
}

/** A name that ends in the given one is a likelier wish than one that is spelt like it. */
function suggestion(given: string, known: string[], otherwise: string): string {
  if (known.length === 0) return otherwise;
  const withoutQuotes = known.find((name) => name.replaceAll('"', '') === given);
  if (withoutQuotes)
    return `Did you mean ${withoutQuotes}? Put it in single quotes, or the shell removes its double quotes.`;
  const longer = known.find((name) => name.endsWith(`.${given}`) || name.endsWith(` ${given}`));
  const near = longer ?? closest(given, known);
  return longer || distance(given, near) <= given.length / 2 ? `Did you mean ${near}?` : otherwise;
}

export function requireInstances(model: Model, address: string): InstanceId[] {
  const found = findInstances(model, address);
  if (found.length > 0) return found;
  const blocks = model.blocks.filter(({ instances }) => instances.length > 0).map((block) => block.address);
  const remedy = suggestion(
    address,
    [...blocks, ...model.instances.map(labelOf)],
    'Give an address as the plan prints it.',
  );
  throw new InputError(address || 'An empty address', 'is not a resource in this plan', remedy);
}

/** The instances at an address, or all that is inside a module or one of its instances. */
export function instancesWithin(model: Model, address: string): InstanceId[] {
  const inside = model.instances.flatMap((instance, id) =>
    [instance.address, withoutKeys(instance.address)].some((one) => one.startsWith(`${address}.`)) ? id : [],
  );
  return address.startsWith('module.') && inside.length > 0 ? inside : findInstances(model, address);
}

export function requireWithin(model: Model, address: string): InstanceId[] {
  const found = instancesWithin(model, address);
  return found.length > 0 ? found : requireInstances(model, address);
}

/** `what` is a noun with its article: "an option". */
export function requireAmong(given: string, known: string[], what: string): void {
  if (known.includes(given)) return;
  const all = `Choose from ${known.slice(0, 30).join(', ')}${known.length > 30 ? ' and more' : ''}.`;
  throw new InputError(given, `is not ${what}`, suggestion(given, known, all));
}

export function requireBlocks(model: Model, addresses: string[]): BlockId[] {
  const ids = addresses.flatMap((address) => requireWithin(model, address));
  return unique(ids.flatMap((id) => (blockOf(model, id).kind === 'resource' ? at(model.instances, id).block : [])));
}

function checkEdit(model: Model, edit: ConfigEdit): void {
  const { kind, address, argument, target } = edit;
  if (!Object.hasOwn(EDIT_SYNTAX, kind) || !isComplete(edit))
    throw new InputError(
      String(kind),
      'is not a whole edit',
      `The edits are ${Object.entries(EDIT_SYNTAX)
        .map((one) => one.join(' '))
        .join(', ')}.`,
    );
  if (kind === 'replace-on-changes' && !model.plan?.program)
    throw new InputError(
      'replaceOnChanges',
      'can be tried only on Pulumi’s own files',
      'Give `pulumi preview --json` in place of the plan.',
    );
  if (kind === 'drop-depends-on') {
    const having = model.blocks
      .filter(({ links }) => links.some(({ role }) => role === 'depends_on'))
      .map((block) => block.address);
    if (!having.includes(address))
      throw new InputError(
        address,
        'has no depends_on',
        suggestion(address, having, 'Give a block or a module call that has one.'),
      );
    return;
  }
  if (kind === 'moved') {
    const moves = movedBy(model, edit);
    if (moves.length === 0)
      throw new InputError(
        address,
        'is not an object in the state, so it cannot move',
        'Give its address before this plan.',
      );
    const isRekeyed = withoutKeys(address) === withoutKeys(target ?? '');
    if (moves.every(([from, to]) => renameTo(model, from, to) ?? (isRekeyed && findInstances(model, to).length === 0)))
      return;
    throw new InputError(
      `${target}`,
      `is not known to be the same object as ${address}`,
      'A move can be tried to a matching new resource, or to a new key of the same block.',
    );
  }
  const [id = 0] = requireInstances(model, address);
  if (target !== undefined) requireInstances(model, target);
  const { written, type } = blockOf(model, id);
  const known = unique([...written, ...at(model.instances, id).arguments.map(({ path }) => topOf(path))]);
  if (argument !== undefined && !known.includes(topOf(argument)))
    throw new InputError(
      argument,
      `is not an argument of ${address}`,
      suggestion(argument, known, 'Give one that its block sets.'),
    );
  if (kind === 'generate-name' && !traitsAt(model, id).generatedName)
    throw new InputError(
      type,
      'is not known to generate names',
      'If it does, give its generatedName in a --catalog file.',
    );
}

export function checkExperiments(model: Model, { createFirst, deleteFirst, replace, edits }: Settings): void {
  for (const edit of edits) checkEdit(model, edit);
  for (const address of [...createFirst, ...deleteFirst, ...replace]) requireInstances(model, address);
  const both = createFirst.find((address) => deleteFirst.includes(address));
  if (both) throw new InputError(both, 'cannot be both created first and deleted first', 'Choose one of the two.');
}

function stepNames(predictions: Prediction[]): string[] {
  const steps = predictions.flatMap(({ runs }) => [runs.opentofu.steps, runs.pulumi.steps]).flat();
  return steps.flatMap(({ id, op }) => (op === 'join' ? [] : id));
}

export function checkFailingStep(step: string, predictions: Prediction[]): void {
  const known = stepNames(predictions);
  if (known.includes(step)) return;
  const remedy = suggestion(step, known, 'A step is an operation and an address, such as `delete aws_vpc.main`.');
  throw new InputError(step || 'An empty name', 'is not a step that either engine runs, so it cannot fail', remedy);
}

export function checkGuesses(ids: string[], analyses: Analysis[]): void {
  const known = analyses.flatMap(({ guesses }) => guesses.map(({ id }) => id));
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown === undefined) return;
  throw new InputError(
    unknown,
    'is not a guess in this analysis',
    suggestion(unknown, known, 'The report lists its guesses.'),
  );
}

/** Durations often come from another run, so those of other steps are worth a remark, not a refusal. */
export function unusedDurations(durations: Record<string, number>, predictions: Prediction[]): string | null {
  const known = new Set(stepNames(predictions));
  const [first, ...others] = Object.keys(durations).filter((step) => !known.has(step));
  if (first === undefined) return null;
  const subject =
    others.length > 0 ? `${first} and ${others.length} more, so their durations are` : `${first}, so its duration is`;
  return `Neither engine runs ${subject} not used. ${suggestion(first, [...known], '')}`.trim();
}
