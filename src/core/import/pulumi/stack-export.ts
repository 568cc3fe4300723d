/** Reads Pulumi's old state from a stack export. Its values are never compared with the plan's: ids differ. */
import { at, own, remember } from '../../base/collections';
import { equal, field, isObject, type Value } from '../../base/json';
import { topOf } from '../../base/paths';
import { parseUrn } from '../../base/urn';
import { TERRAFORM_DATA } from '../../catalog/built-in';
import type { PulumiResource } from '../../input/formats/pulumi-state';
import { modulesAround } from '../../model/lookup';
import type { PulumiEntry, PulumiInput, PulumiState } from '../../model/pulumi-state';
import type { BlockId, GroupId, InstanceId } from '../../model/stack';
import type { Draft } from '../draft';
import { isKept } from '../records';
import { flagsOf } from './old-state';
import { matchPulumiResources, propertyMatcher, pulumiModuleName, type PropertyMatcher } from './names';

export class StackExport {
  /** The entries that are resources of the plan, and those that are not. */
  readonly matched = new Map<InstanceId, PulumiResource>();
  readonly unmatched: PulumiResource[] = [];
  private readonly ids: Map<string, InstanceId>;
  private readonly matchers = new Map<BlockId, PropertyMatcher>();

  constructor(
    private readonly draft: Draft,
    private readonly resources: readonly PulumiResource[],
  ) {
    this.ids = matchPulumiResources(draft, resources);
    for (const resource of resources) {
      if (!resource.custom || resource.delete || resource.external || resource.type.startsWith('pulumi:providers:'))
        continue;
      const id = this.ids.get(resource.urn);
      if (id !== undefined && draft.instance(id).existed) this.matched.set(id, resource);
      else this.unmatched.push(resource);
    }
  }

  /** The engine derives what this lacks, deposed objects above all. */
  state(): PulumiState {
    const entries = Array.from(this.matched, ([id, resource]) => this.entryOf(id, resource));
    const components = new Map(
      this.resources.filter(({ custom }) => !custom).map((one) => [parseUrn(one.urn)?.name, one]),
    );
    return {
      exported: true,
      entries,
      removedModules: modulesAround(this.draft.instances.filter((instance) => !isKept(instance))).map((address) => ({
        address,
        dependencies: this.groupsOf(components.get(pulumiModuleName(address))?.dependencies),
      })),
    };
  }

  private entryOf(id: InstanceId, resource: PulumiResource): PulumiEntry {
    const inputs = Object.entries(resource.propertyDependencies ?? {}).flatMap(([property, urns]) =>
      this.groupsOf(urns).map((group) => this.inputOf(id, resource, property, group)),
    );
    const replaceWith = this.groupsOf([...(resource.replaceWith ?? []), resource.deletedWith ?? '']);
    const all = new Set([...this.groupsOf(resource.dependencies), ...inputs.map(({ group }) => group), ...replaceWith]);
    return {
      instance: id,
      inputs,
      dependencies: Array.from(all, (group) => ({ group })),
      replaceWith: replaceWith.map((group) => ({ group })),
      trigger: this.triggerOf(id, resource),
      ...flagsOf(resource),
      deletedWith: this.groupsOf([resource.deletedWith ?? ''])[0],
    };
  }

  private inputOf(id: InstanceId, resource: PulumiResource, property: string, group: GroupId): PulumiInput {
    const name = this.matcherFor(id)(property);
    if (name !== undefined && own(resource.inputs, property) !== undefined) return { path: name, group };
    // It is filed under the inner name of a nested block.
    const nested = this.draft.instance(id).arguments.filter((argument) => argument.nested);
    const inner = propertyMatcher(nested.map(({ path }) => path.slice(path.lastIndexOf('.') + 1)))(property);
    const path = nested.find((argument) => argument.path.endsWith(`.${inner}`))?.path;
    return { path: path ?? property, group, nested: true };
  }

  /** The saved trigger is one value for one entry and a list for several, so the export shows an edited list. */
  private triggerOf(id: InstanceId, resource: PulumiResource): PulumiEntry['trigger'] {
    const { draft } = this;
    const { block, triggers } = draft.instance(id);
    const isPair = draft.block(block).type === TERRAFORM_DATA && Array.isArray(resource.replacementTrigger);
    const saved = isPair ? (resource.replacementTrigger as Value[])[1] : resource.replacementTrigger;
    const written = draft.resources.get(block)?.lifecycle?.triggers;
    if (saved == null) return isPair && written?.length ? 'edited' : 'none';
    if (!written) return 'saved';
    if (!written.length) return isPair ? 'edited' : 'saved';
    if (written.length > 1 && !(Array.isArray(saved) && saved.length === written.length)) return 'edited';
    const parts = written.length > 1 ? (saved as Value[]) : [saved];
    const isEdited =
      triggers.length === parts.length &&
      triggers.some(({ group, attribute }, index) => {
        const members = draft.members(group);
        return members.length === 1 && !this.holds(at(members, 0), attribute, parts[index]);
      });
    return isEdited ? 'edited' : 'saved';
  }

  /** False only where the export shows that the saved value is not this attribute's. */
  private holds(id: InstanceId, attribute: string | null, saved: Value): boolean {
    const target = this.matched.get(id);
    if (!target || this.draft.blockOf(id).type === TERRAFORM_DATA) return true;
    if (attribute === null) return Array.isArray(saved) ? saved.length === 1 : field(saved, 'id') === target.id;
    const property = Object.keys(target.outputs ?? {}).find((name) => this.matcherFor(id)(name) === topOf(attribute));
    const present = attribute === 'id' ? target.id : own(target.outputs, property ?? '');
    return present === undefined || typeof present === 'object' || isObject(saved) ? true : equal(present, saved);
  }

  private matcherFor(id: InstanceId): PropertyMatcher {
    return remember(this.matchers, this.draft.instance(id).block, () =>
      propertyMatcher(Object.keys(this.draft.valuesOf(id).before ?? {})),
    );
  }

  private groupsOf(urns: readonly string[] | null | undefined): GroupId[] {
    const ids = new Set(urns?.flatMap((urn) => this.ids.get(urn) ?? []));
    return ids.size ? [this.draft.groupOf([...ids].toSorted((a, b) => a - b))] : [];
  }
}
