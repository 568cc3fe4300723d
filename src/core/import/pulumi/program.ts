/** Gives each of a program's resources its instance, its block and its values. */
import { inModule, parseAddress, type Address } from '../../base/address';
import { own, remember } from '../../base/collections';
import { field, isObject, type Json, type JsonObject } from '../../base/json';
import { TERRAFORM_DATA } from '../../catalog/built-in';
import type { BridgedTypes } from '../../catalog/pulumi/types';
import { traitsOf } from '../../catalog/traits';
import type { PulumiResource } from '../../input/formats/pulumi-state';
import type { InstanceId } from '../../model/stack';
import type { Catalog } from '../../model/type-facts';
import { Draft } from '../draft';
import { parseUrn } from '../../base/urn';
import type { Resource, Resources } from './resources';
import { addressOfUrn, typeOfToken } from './urn-address';
import { plain, Spelling } from './values';

/** A resource that has an instance. Its values are in Terraform's spelling, with Pulumi's marker for an unknown. */
export interface Member extends Resource {
  id: InstanceId;
  type: string;
  spelling: Spelling;
  oldInputs: JsonObject;
  newInputs: JsonObject;
  /** The old object: its inputs, outputs and id. */
  outputs: JsonObject;
  /** The value of `replacementTrigger`, before and after. */
  triggers: [Json, Json];
}

export class Program {
  readonly draft = new Draft();
  readonly members: Member[] = [];
  private readonly byResource = new Map<Resource, Member>();
  private readonly spellings = new Map<string, Spelling>();
  private readonly modules = new Map<Resource, string>();
  private readonly taken = new Set<string>();

  constructor(
    readonly resources: Resources,
    readonly isHcl: boolean,
    private readonly bridged: BridgedTypes,
    readonly catalog: Catalog,
  ) {
    const managed = resources.all.filter(({ kind }) => kind === 'custom' || kind === 'external');
    // A leftover shares the address of the current object, so that comes first.
    for (const resource of managed) if (!resource.leftover) this.add(resource);
    for (const resource of managed) if (resource.leftover) this.add(resource);
    this.members.push(...managed.flatMap((resource) => this.byResource.get(resource) ?? []));
  }

  named(urns: Parameters<Resources['named']>[0]): Member[] {
    return this.resources.named(urns).flatMap((resource) => this.byResource.get(resource) ?? []);
  }

  private add(resource: Resource): void {
    const { draft } = this;
    const { urn, token, old, kind, leftover } = resource;
    const type = typeOfToken(token, this.bridged);
    const spelling = remember(
      this.spellings,
      token,
      () => new Spelling(this.bridged.get(token)?.renamed ?? {}, traitsOf(this.catalog, type)),
    );
    const isData = type === TERRAFORM_DATA;
    const valuesOf = (values: Json | undefined): JsonObject => spelling.object(plain(values, isData));
    // Its `triggers_replace` is the first of a pair.
    const triggerOf = (record: PulumiResource | null, place: number): Json => {
      const trigger = plain(record?.replacementTrigger, isData);
      return isData ? (Array.isArray(trigger) ? (trigger[place] ?? null) : null) : trigger;
    };
    const inputsOf = (record: PulumiResource | null): JsonObject => ({
      ...valuesOf(record?.inputs),
      ...(isData && record && { triggers_replace: triggerOf(record, 0) }),
    });
    const [oldInputs, newInputs] = [inputsOf(old), inputsOf(resource.new)];
    const outputs = { ...oldInputs, ...valuesOf(old?.outputs), ...(old?.id !== undefined && { id: old.id }) };

    const current = leftover && this.byResource.get(this.resources.at(urn)!);
    const instance = current
      ? { ...draft.instance(current.id), arguments: [], attributes: {}, triggers: [], orderedAfter: [] }
      : this.newInstance(resource);
    instance.urn = urn;
    instance.existed = old !== null;
    if (leftover) instance.deposed = String(draft.instances.length);
    if (old && old.urn !== urn) instance.previousAddress = addressOfUrn(old.urn);
    if (resource.importing) instance.importing = true;
    const id = draft.addInstance(instance, { before: old && outputs, after: outputs });

    const block = draft.block(instance.block);
    Object.assign(block, kind === 'external' ? { kind: 'data', type: `data.${type}` } : { type });
    if (resource.new) block.definedBy = 'plan';
    const written = Object.keys(resource.new ? newInputs : oldInputs).filter(
      (name) =>
        (resource.new ? newInputs : oldInputs)[name] !== null && !isGenerated(resource, spelling, name, newInputs),
    );
    block.written = [...new Set([...block.written, ...written])];
    this.byResource.set(resource, {
      ...resource,
      id,
      type,
      spelling,
      oldInputs,
      newInputs,
      outputs,
      triggers: [triggerOf(old, 1), triggerOf(resource.new, 1)],
    });
  }

  private newInstance(resource: Resource): ReturnType<Draft['newInstance']> {
    const { draft } = this;
    const plainText = addressOfUrn(resource.urn);
    // Resources of one type and name can differ by their parents alone.
    const text = draft.live.has(plainText) ? `module.parent[${draft.instances.length}].${plainText}` : plainText;
    const parsed = parseAddress(text);
    if (parsed && this.isHcl) {
      const instance = draft.newInstance(parsed, text);
      if (parsed.key !== undefined)
        draft.block(instance.block).repetition = typeof parsed.key === 'number' ? 'count' : 'for_each';
      return instance;
    }
    // In an SDK, each resource is declared by itself, inside its components.
    const module = this.moduleOf(this.resources.parentOf(resource));
    const blockAddress = inModule(module, `${parsed?.type ?? 'pulumi_resource'}.r${draft.instances.length}`);
    const address: Address = {
      moduleAddress: module,
      modulePath: module,
      mode: 'managed',
      type: '',
      name: '',
      key: undefined,
      blockAddress,
    };
    const instance = draft.newInstance(address, text);
    Object.assign(draft.block(instance.block), { address: text, name: parseUrn(resource.urn)?.name ?? text });
    return instance;
  }

  /** The components around a resource, as a module address. */
  private moduleOf(parent: Resource | undefined): string {
    const chain = new Set<Resource>();
    for (let one = parent; one && !chain.has(one); one = this.resources.parentOf(one)) chain.add(one);
    const components = [...chain].filter(({ kind, token }) => kind === 'component' && token !== 'pulumi:pulumi:Stack');
    return components.reduceRight(
      (outer, component) =>
        remember(this.modules, component, () => {
          const name = (parseUrn(component.urn)?.name ?? '').replace(/[^\w-]|^module$|^$/g, '_');
          const address = inModule(outer, `module.${name}`);
          const free = this.taken.has(address) ? `${address}_${this.modules.size}` : address;
          this.taken.add(free);
          return free;
        }),
      '',
    );
  }
}

/** The provider's default, or the name that Pulumi makes from the resource's own and a random suffix. */
function isGenerated({ urn, old, new: next }: Resource, spelling: Spelling, name: string, inputs: JsonObject): boolean {
  const defaults = field((next ?? old)?.inputs, '__defaults');
  if (Array.isArray(defaults) && defaults.includes(spelling.pulumiPaths.get(name) ?? name)) return true;
  const value = own(inputs, name);
  const text = isObject(value) ? null : value;
  const logical = parseUrn(urn)?.name ?? '';
  return typeof text === 'string' && text.startsWith(logical) && /^-?[\da-f]{7,8}$/.test(text.slice(logical.length));
}

export const isChanging = ({ action }: Member): boolean => action !== 'same' && action !== 'unlisted';
