/** Evaluates one version of the sources with no state: its instances, and their arguments with symbols for the rest. */
import { inModule, withKey } from '../../base/address';
import { at, remember } from '../../base/collections';
import { isSecretName } from '../../base/marks';
import { repetitionOf } from '../../hcl/definitions';
import { SENSITIVE_CALL } from '../../hcl/functions/collections';
import { instancesValue, rootModule, type Host, type Key, type ModuleInstance } from '../../hcl/modules';
import { someOf } from '../../hcl/parts';
import { sourcedValue } from '../../hcl/plain';
import { blocksOf, wordOf, type Block, type Body } from '../../hcl/syntax';
import {
  digest,
  fingerprintOf,
  isCompound,
  listIn,
  listOf,
  mappingIn,
  NULL,
  readsOf,
  symbol,
  through,
  unknownIn,
  valueOf,
  type Value,
} from '../../hcl/value';
import type { Sources } from '../../input/documents';
import type { Problems } from './problems';

export interface Expanded {
  address: string;
  /** What its symbols are called: its address once the `moved` blocks have been applied. */
  name: string;
  block: Block;
  /** As one object. */
  arguments: () => Value;
  /** The attributes that something reads, and that no argument sets. */
  computed: Set<string>;
}

/** It keeps a slip of the keyboard in a `count` from stalling the page. */
const MOST_INSTANCES = 5000;
const CYCLE = 'it refers to itself';

export class Expansion {
  /** A trail's `object` is an index into this. */
  readonly instances: Expanded[] = [];
  /** By address, with keys. */
  readonly modules = new Map<string, ModuleInstance>();
  /** The blocks for which one instance stands for all, each with a fingerprint of what it repeats over. */
  readonly uncounted = new Map<string, { block: Block; over: string }>();
  readonly root: ModuleInstance;
  private readonly triggers: (() => Value)[] = [];
  private readonly objects = new Map<string, Value>();
  private readonly resources = new Map<string, Value>();

  constructor(
    readonly sources: Sources,
    private readonly problems: Problems,
    private readonly rename: (address: string) => string = (address) => address,
  ) {
    const host: Host = {
      sourceOf: (path) => sources.configuration.get(path)?.syntax,
      input: this.input,
      resource: (module, name) => this.resource(module, name),
      undefinedValue: (module, kind, name) => symbol(inModule(module.path, `${kind}.${name}`), []),
    };
    this.root = rootModule(host, MOST_INSTANCES);
    this.walk(this.root);
    // Evaluating is what shows which computed attributes are read.
    for (const instance of this.instances) instance.arguments();
    for (const evaluate of this.triggers) evaluate();
    problems.throwIfError();
  }

  /** What the variable files give. */
  readonly input: Host['input'] = (name) => {
    const given = this.sources.variables?.get(name);
    return given && this.root.evaluate(given, NO_BLOCK, undefined);
  };

  private walk(module: ModuleInstance): void {
    this.modules.set(addressOf(module), module);
    for (const name of module.definitions.resources.keys())
      if (!name.startsWith('action.')) this.resource(module, name);
    for (const [name, call] of module.definitions.calls)
      for (const key of this.keysOf(module, `module.${name}`, call)) this.walk(module.child(name, key));
  }

  private keysOf(module: ModuleInstance, name: string, block: Block): Key[] {
    const keys = module.keysOf(block);
    const { kind, expression } = repetitionOf(block) ?? {};
    const over = !keys && expression ? module.evaluate(expression, NO_BLOCK, undefined) : NULL;
    const refuse = (message: string): Key[] => {
      this.problems.error(block, message, kind);
      this.problems.throwIfError();
      return [];
    };
    const size = keys?.length ?? (typeof over.data === 'number' ? over.data : kind ? 0 : Infinity);
    if (this.instances.length + this.modules.size + size > MOST_INSTANCES)
      return refuse(`A prediction from sources takes at most ${MOST_INSTANCES} instances. Make a real plan.`);
    if (kind === 'for_each' && expression?.kind === 'tuple')
      return refuse('`for_each` takes a map or a set. Wrap the list in `toset()`.');
    if (keys) return keys;
    if (!unknownIn(over) && !listIn(over)?.items.some(unknownIn))
      return refuse(`\`${kind}\` takes ${kind === 'for_each' ? 'a map, or a set of strings' : 'a whole number'}.`);
    this.uncounted.set(inModule(addressOf(module), name), { block, over: fingerprintOf(over) });
    this.problems.warn(block, `Only a plan can work out this \`${kind}\`. One instance stands for all.`, kind);
    return [kind === 'count' ? 0 : kind === 'for_each' ? '*' : undefined];
  }

  private resource(module: ModuleInstance, name: string): Value {
    const block = module.definitions.resources.get(name);
    const address = inModule(addressOf(module), name);
    if (!block || (module.parent && module.key === undefined && isRepeated(module))) return symbol(address, []);
    return remember(this.resources, address, () => {
      const keys = this.keysOf(module, name, block);
      const objects = new Map(keys.map((key) => [key, this.object(module, block, withKey(address, key), key)]));
      const all = [...objects.values()];
      return this.uncounted.has(address)
        ? someOf(address, all, () => all)
        : instancesValue(repetitionOf(block)?.kind, objects);
    });
  }

  private object(module: ModuleInstance, block: Block, address: string, key: Key): Value {
    return remember(this.objects, address, () => {
      const [name, computed] = [this.rename(address), new Set<string>()];
      const cyclic = symbol('cycle', [], { problem: CYCLE });
      const written = module.lazy(() => module.argumentsOf(block, key), cyclic);
      const triggers = blocksOf(block, 'lifecycle')[0]?.attributes.get('replace_triggered_by');
      if (triggers) this.triggers.push(() => module.evaluate(triggers, block, key));
      const object = this.instances.push({ address, name, block, arguments: written, computed }) - 1;
      const unknown = (path: string[]): Value => sourcedValue({ object, name }, undefined, true, path);
      computed.add('id');
      return objectView(written, [block], [], unknown, computed);
    });
  }

  /** By address without keys, as a trail names them. */
  sensitiveNames(): Set<string> {
    const names = new Set<string>();
    for (const { path, definitions } of this.modules.values())
      for (const [prefix, blocks] of [
        ['var', definitions.variables],
        ['output', definitions.outputs],
      ] as const)
        for (const [name, { attributes }] of blocks)
          if (wordOf(attributes.get('sensitive')) === 'true') names.add(inModule(path, `${prefix}.${name}`));
    return names;
  }
}

const NO_BLOCK: Block = { type: '', labels: [], attributes: new Map(), blocks: [] };

function addressOf({ parent, name, key }: ModuleInstance): string {
  return parent ? withKey(inModule(addressOf(parent), `module.${name}`), key) : '';
}

/** The evaluator reads a call whose instances it cannot work out through one without a key. */
function isRepeated({ parent, name }: ModuleInstance): boolean {
  const call = parent?.definitions.calls.get(name);
  const kind = call && repetitionOf(call)?.kind;
  return kind === 'count' || kind === 'for_each';
}

/** An object, or a nested block of it, as others read it: what is not set there is the provider's to compute. */
function objectView(
  written: () => Value,
  bodies: Body[],
  path: string[],
  unknown: (path: string[]) => Value,
  computed?: Set<string>,
): Value {
  const get = (key: string): Value => {
    if (unknownIn(written())) return written();
    const value = mappingIn(written())?.get(key);
    if (!value || value.data === null) {
      computed?.add(key);
      return unknown([...path, key]);
    }
    if (isSecretName(key)) return through(SENSITIVE_CALL, value);
    const nested = bodies.flatMap(({ blocks }) => blocks.filter(({ type }) => type === key));
    const items = nested.length > 0 ? listIn(value)?.items : undefined;
    const inner = (_: Value, index: number): Value =>
      objectView(() => at(items ?? [], index), nested, [...path, key], unknown);
    return items ? listOf(items.map(inner)) : value;
  };
  return valueOf({
    kind: 'map',
    depth: 1,
    get,
    keys: () => [...new Set([...(mappingIn(written())?.keys() ?? []), ...(computed ? ['id'] : [])])].sort(),
    reads: () => readsOf(listOf([written(), unknown(path)])),
    fingerprint: () =>
      digest('object', [unknown(path), written()].filter(({ data }) => isCompound(data)).map(fingerprintOf)),
  });
}
