/** One instance of a module: its variables, locals, outputs and calls, each evaluated on first use. */
import { inModule, type InstanceKey } from '../base/address';
import { perObject, remember, rememberPair, type PairCache } from '../base/collections';
import { bodyValue, entryOf } from './bodies';
import { argumentsOf, definitionsOf, repetitionOf, type Definitions } from './definitions';
import { Expressions, type Bindings } from './expressions';
import { anyElementOf, attempt, elementsOf, pick, someOf } from './parts';
import { wordOf, type Block, type Body, type Expression } from './syntax';
import { allOf } from './trail';
import { Converter, convertPrimitive } from './types';
import {
  depending,
  digest,
  Failure,
  fingerprintOf,
  isCompound,
  listIn,
  listOf,
  mappingIn,
  mappingOf,
  NULL,
  readsOf,
  symbol,
  through,
  valueOf,
  within,
  type List,
  type Value,
} from './value';
import { Work } from './work';

export type NamedKind = 'var' | 'local' | 'output';
/** Undefined for the one instance of a block that does not repeat. */
export type Key = InstanceKey | undefined;

/** All that the evaluator does not find in the sources. */
export interface Host {
  /** By module path without keys: `''`, `module.a.module.b`. */
  sourceOf(path: string): Body | undefined;
  /** A variable of the root module. Undefined leaves it to its default. */
  input(name: string): Value | undefined;
  /** What `aws_vpc.main` or `data.aws_ami.base` is: an object, or a list or a map of them. */
  resource(module: ModuleInstance, name: string): Value;
  /** Stands in for what the sources at hand do not define. With no name: for the outputs of a module without sources. */
  undefinedValue(module: ModuleInstance, kind: NamedKind, name?: string): Value;
  /** The instances of a module call whose `count` or `for_each` cannot be worked out, if they are known otherwise. */
  keysOf?(module: ModuleInstance, call: string): Key[] | undefined;
}

/** In steps of `Work`. Real modules take about a hundred for each resource. */
const BASE_ALLOWANCE = 500_000;
const ALLOWANCE_PER_RESOURCE = 1000;
/** Making a module instance costs as much as this many elements. */
const INSTANCE_COST = 50;
/** Reading a whole module walks its outputs, which may hold further modules. */
const WHOLE_MODULE_WEIGHT = 60;
const CYCLE = symbol('cycle', [], { problem: 'it refers to itself' });
const NOTHING = definitionsOf({ attributes: new Map(), blocks: [] });

interface Evaluation {
  host: Host;
  work: Work;
  converter: Converter;
}

/** `resources` is how many instances are to be evaluated, where that is known. */
export function rootModule(host: Host, resources = 0): ModuleInstance {
  const work = new Work(BASE_ALLOWANCE + resources * ALLOWANCE_PER_RESOURCE);
  const constants = new Expressions(() => [symbol('name', []), 1], work);
  const converter = new Converter(
    work,
    perObject((expression: Expression) => constants.valueOf(expression, null)),
  );
  return new ModuleInstance({ host, work, converter }, null, '', undefined);
}

const byElement = perObject(({ items }: List) => new Map(items.map((item) => [item.data, item])));

export class ModuleInstance {
  /** Without keys. */
  readonly path: string;
  readonly definitions: Definitions;
  private readonly expressions: Expressions;
  private readonly cells = new Map<string, () => Value>();
  private readonly repeated = new Map<Block, () => Value>();
  private readonly children: PairCache<string, Key, ModuleInstance> = new Map();

  constructor(
    private readonly evaluation: Evaluation,
    readonly parent: ModuleInstance | null,
    /** That of its call. */
    readonly name: string,
    readonly key: Key,
  ) {
    this.path = parent ? inModule(parent.path, `module.${name}`) : '';
    const source = evaluation.host.sourceOf(this.path);
    this.definitions = source ? definitionsOf(source) : NOTHING;
    this.expressions = new Expressions((names) => this.resolve(names), evaluation.work);
  }

  child(name: string, key: Key): ModuleInstance {
    return rememberPair(this.children, name, key, () => new ModuleInstance(this.evaluation, this, name, key));
  }

  /** Whether the sources decide this value, so that the host is not asked for it. */
  defines(kind: NamedKind, name: string): boolean {
    if (kind !== 'var') return this.definitions[kind === 'local' ? 'locals' : 'outputs'].has(name);
    const call = this.parent?.definitions.calls.get(this.name);
    const isGiven = !!call && argumentsOf(call).attributes.has(name);
    return isGiven || ((!this.parent || !!call) && this.definitions.variables.has(name));
  }

  named(kind: NamedKind, name: string): Value {
    return this.cell(`${kind}.${name}`, () => {
      if (!this.defines(kind, name)) return this.evaluation.host.undefinedValue(this, kind, name);
      const { locals, outputs } = this.definitions;
      const expression = kind === 'local' ? locals.get(name) : outputs.get(name)?.attributes.get('value');
      const value =
        kind === 'var' ? this.variable(name) : expression ? this.expressions.valueOf(expression, null) : NULL;
      return through(inModule(this.path, `${kind}.${name}`), value);
    });
  }

  /** The arguments of one instance of a resource, as an object. */
  argumentsOf(block: Block, key: Key): Value {
    return this.evaluation.work.run(() => bodyValue(this.expressions, argumentsOf(block), this.bindingsOf(block, key)));
  }

  /** An expression that is written in one instance of a block. */
  evaluate(expression: Expression, block: Block, key: Key): Value {
    return this.evaluation.work.run(() => this.expressions.valueOf(expression, this.bindingsOf(block, key)));
  }

  /** The instances of a resource or a module call. Undefined if they cannot be worked out, or are too many. */
  keysOf(block: Block): Key[] | undefined {
    const kind = repetitionOf(block)?.kind;
    const over = this.repeatedOver(block);
    const affords = (count: number): boolean => this.evaluation.work.affords(count * INSTANCE_COST);
    if (!kind) return affords(1) ? [undefined] : undefined;
    if (kind === 'for_each') {
      const keys = mappingIn(over)?.keys() ?? listIn(over)?.items.map(({ data }) => data);
      return keys?.every((key) => typeof key === 'string') && affords(keys.length) ? [...keys] : undefined;
    }
    if (isCompound(over.data) || over.data === null) return undefined;
    if (kind === 'enabled') return convertPrimitive(over.data, 'bool') ? [undefined] : [];
    const count = convertPrimitive(over.data, 'number');
    return typeof count === 'number' && count >= 0 && affords(count)
      ? Array.from({ length: count }, (_, index) => index)
      : undefined;
  }

  /** For what the host works out from this module's values. One that needs itself gets `onCycle`. */
  lazy(compute: () => Value, onCycle: Value): () => Value {
    return this.evaluation.work.lazy(compute, onCycle);
  }

  private cell(name: string, compute: () => Value): Value {
    return remember(this.cells, name, () => this.evaluation.work.lazy(compute, CYCLE))();
  }

  private repeatedOver(block: Block): Value {
    const expression = repetitionOf(block)?.expression;
    if (!expression) return NULL;
    return remember(this.repeated, block, () =>
      this.evaluation.work.lazy(() => this.expressions.valueOf(expression, null), CYCLE),
    )();
  }

  private bindingsOf(block: Block, key: Key): Bindings | null {
    const kind = repetitionOf(block)?.kind;
    if (kind !== 'count' && kind !== 'for_each') return null;
    const keyValue = key === undefined ? symbol('key', []) : valueOf(key);
    if (kind === 'count') return { name: 'count', value: mappingOf(new Map([['index', keyValue]])), outer: null };
    const over = this.repeatedOver(block);
    const list = listIn(over);
    const member = list && key !== undefined ? byElement(list).get(key) : undefined;
    if (member) return { name: 'each', value: entryOf(within(over, member), within(over, member)), outer: null };
    const picked = attempt(() => (list ? anyElementOf(over) : pick(over, keyValue)));
    const value = picked instanceof Failure ? symbol('each', [over, keyValue], { problem: picked.message }) : picked;
    return { name: 'each', value: entryOf(keyValue, value), outer: null };
  }

  private variable(name: string): Value {
    const { parent, evaluation } = this;
    const declared = this.definitions.variables.get(name)?.attributes;
    const call = parent?.definitions.calls.get(this.name);
    const argument = call && argumentsOf(call).attributes.get(name);
    const given = parent ? call && argument && parent.evaluate(argument, call, this.key) : evaluation.host.input(name);
    const fallback = declared?.get('default');
    const isRefused = given?.data === null && wordOf(declared?.get('nullable')) === 'false';
    const value =
      fallback && (!given || isRefused)
        ? depending(this.expressions.valueOf(fallback, null), 'selects', given?.trail ?? null)
        : given;
    return value ? evaluation.converter.convert(value, declared?.get('type')) : symbol(`var.${name}`, []);
  }

  private resolve([first = '', second, third]: readonly (string | undefined)[]): [Value, number] {
    const resource = (name: string): Value => this.cell(name, () => this.evaluation.host.resource(this, name));
    if (second === undefined) throw new Failure(`${first} is no value`);
    switch (first) {
      case 'var':
      case 'local':
        return [this.named(first, second), 2];
      case 'module':
        return [this.cell(`module.${second}`, () => this.callValue(second)), 2];
      case 'data':
      case 'ephemeral':
        return [resource(`${first}.${second}.${third}`), 3];
      case 'resource':
        return [resource(`${second}.${third}`), 3];
      case 'path':
      case 'terraform':
      case 'tofu':
      case 'self':
        return [symbol(`${first}.${second}`, [], { isSure: true }), 2];
      case 'each':
      case 'count':
        throw new Failure(`${first} is not available here`);
      default:
        return [resource(`${first}.${second}`), 2];
    }
  }

  private callValue(name: string): Value {
    const { host, work } = this.evaluation;
    const call = this.definitions.calls.get(name);
    const keys = (call && this.keysOf(call)) ?? host.keysOf?.(this, name);
    const objectAt = (key: Key): Value => this.child(name, key).outputs();
    if (keys) return instancesValue(call && repetitionOf(call)?.kind, new Map(keys.map((key) => [key, objectAt(key)])));
    const over = call ? this.repeatedOver(call) : NULL;
    if (!work.affords(INSTANCE_COST))
      return symbol(`module.${name}`, [over], { problem: 'there are too many module instances' });
    if (!call || !repetitionOf(call) || repetitionOf(call)?.kind === 'enabled') return objectAt(undefined);
    const object = objectAt(undefined);
    return someOf(`module.${name}`, [object], () => [object]);
  }

  /** Each output is evaluated only when it is read, since a module may be given one of its own. */
  outputs(): Value {
    const { host, work } = this.evaluation;
    if (this.definitions === NOTHING) return host.undefinedValue(this, 'output');
    const names = [...this.definitions.outputs.keys()].sort();
    const all = (): Value[] => elementsOf(object) ?? [];
    const object: Value = valueOf({
      kind: 'map',
      keys: () => names,
      get: (name, isWritten) => (isWritten || this.defines('output', name) ? this.named('output', name) : undefined),
      depth: 1,
      reads: work.lazy(() => allOf(all().map(readsOf)), null, WHOLE_MODULE_WEIGHT),
      fingerprint: work.lazy(() => digest('module', all().map(fingerprintOf)), 'cycle', WHOLE_MODULE_WEIGHT),
    });
    return object;
  }
}

/** A block's instances as its name gives them. Without a `kind`, the keys show how it repeats. */
export function instancesValue(kind: 'count' | 'for_each' | 'enabled' | undefined, objects: Map<Key, Value>): Value {
  const keys = [...objects.keys()];
  if (kind === 'for_each' || typeof keys[0] === 'string')
    return mappingOf(new Map(Array.from(objects, ([key, object]) => [String(key), object])));
  if (kind !== 'count' && typeof keys[0] !== 'number') return objects.get(undefined) ?? NULL;
  // A targeted plan can lack some.
  const length = Math.min(
    keys.reduce<number>((most, key) => Math.max(most, Number(key) + 1 || 0), 0),
    keys.length + MOST_GAPS,
  );
  return listOf(Array.from({ length }, (_, index) => objects.get(index) ?? symbol(`instance ${index}`, [])));
}

const MOST_GAPS = 1000;
