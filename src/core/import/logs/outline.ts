/** Makes what model there can be from logs and Pulumi files alone: the resources, and any edges that they hold. */
import type { Document } from '../../input/documents';
import type { LoggedOp, LoggedResource } from '../../input/logs/log';
import { ResourceList } from '../../input/logs/pulumi-steps';
import { parseAddress } from '../../base/address';
import { emptyModel } from '../../model/empty';
import type { PlannedAction, BlockId, GroupId, InstanceId, Model } from '../../model/model';
import { at, remember } from '../../base/collections';
import { addressOfUrn } from '../pulumi/urn-address';

class Outline {
  readonly model = emptyModel();
  readonly byUrn = new Map<string, InstanceId>();
  private readonly byAddress = new Map<string, InstanceId>();
  private readonly blocks = new Map<string, BlockId>();
  private readonly groups = new Map<InstanceId, GroupId>();
  private readonly named = new Set<string>();
  private readonly edges = new Set<string>();

  instanceAt(address: string): InstanceId | undefined {
    const parsed = parseAddress(address);
    if (!parsed) return undefined;
    return remember(this.byAddress, address, () => {
      const { mode, type, name, key, moduleAddress } = parsed;
      const kind = mode === 'managed' ? 'resource' : mode;
      const module = this.moduleAt(parsed.modulePath);
      const block = this.blockAt(parsed.blockAddress, {
        kind,
        module,
        name,
        type: kind === 'data' ? `data.${type}` : type,
      });
      at(this.model.blocks, block).instances.push(this.model.instances.length);
      const facts = { storedDependencies: null, arguments: [], attributes: {}, triggers: [], orderedAfter: [] };
      const keyed = key === undefined ? {} : { key };
      return (
        this.model.instances.push({
          address,
          block,
          moduleAddress,
          action: 'no-op',
          existed: true,
          ...keyed,
          ...facts,
        }) - 1
      );
    });
  }

  addResources(resources: LoggedResource[]): void {
    for (const { urn } of resources) {
      if (this.byUrn.has(urn)) continue;
      // Resources of one type and name can differ by their parents alone.
      const plain = addressOfUrn(urn);
      const id = this.instanceAt(this.named.has(plain) ? `module.parent[${this.byUrn.size}].${plain}` : plain);
      this.named.add(plain);
      if (id !== undefined) this.byUrn.set(urn, id);
    }
    for (const { urn, dependencies } of resources) {
      for (const dependency of dependencies) this.link(this.byUrn.get(urn), this.byUrn.get(dependency));
    }
  }

  note(id: InstanceId | undefined, op: LoggedOp | 'replace'): void {
    if (id === undefined) return;
    const instance = at(this.model.instances, id);
    const replaces =
      (instance.action === 'create' && op === 'delete') || (instance.action === 'delete' && op === 'create');
    if (replaces) instance.createFirst = op === 'delete';
    const action: PlannedAction = replaces || op === 'replace' ? 'replace' : op;
    if (action === 'replace' || instance.action === 'no-op' || instance.action === 'read') instance.action = action;
    instance.existed = instance.action !== 'create' && instance.action !== 'read';
  }

  private link(from: InstanceId | undefined, to: InstanceId | undefined): void {
    if (from === undefined || to === undefined || from === to || this.edges.has(`${from} ${to}`)) return;
    this.edges.add(`${from} ${to}`);
    const group = remember(this.groups, to, () => this.model.groups.push([to]) - 1);
    at(this.model.instances, from).orderedAfter.push({ group, attribute: null });
  }

  private moduleAt(path: string): BlockId | null {
    let module: BlockId | null = null;
    let address = '';
    for (const name of path.split('.').filter((_, place) => place % 2 === 1)) {
      address += `${address ? '.' : ''}module.${name}`;
      module = this.blockAt(address, { kind: 'module', module, name, type: '' });
    }
    return module;
  }

  private blockAt(address: string, block: Pick<Model['blocks'][number], 'kind' | 'module' | 'name' | 'type'>): BlockId {
    return remember(this.blocks, address, () => {
      const providerName = block.type.replace(/^data\./, '').split('_')[0] ?? '';
      const unknown = { provider: null, links: [], instances: [], written: [], declaresCreateFirst: false };
      return this.model.blocks.push({ address, providerName, definedBy: 'none', ...block, ...unknown }) - 1;
    });
  }
}

export function outlineModel(documents: Document[]): { model: Model; byUrn: Map<string, InstanceId> } {
  const outline = new Outline();
  for (const document of documents) {
    if (document.kind === 'apply-log') {
      for (const { announced, operations } of document.applies.slice(0, 1)) {
        for (const { subject, action } of announced) outline.note(outline.instanceAt(subject), action);
        for (const { subject, op } of operations) outline.note(outline.instanceAt(subject), op);
      }
    } else if (document.kind === 'pulumi-log') {
      outline.addResources(document.resources);
      if (document.up?.outcome !== 'succeeded') {
        for (const { subject, action } of document.up?.announced ?? [])
          outline.note(outline.byUrn.get(subject), action);
      }
      const operations = [...(document.preview?.operations ?? []), ...(document.up?.operations ?? [])];
      for (const { subject, op } of operations) outline.note(outline.byUrn.get(subject), op);
    } else if (document.kind === 'pulumi-state') {
      const resources = new ResourceList();
      for (const resource of document.resources) resources.add(resource.urn, { ...resource });
      outline.addResources(resources.all);
      outline.model.pulumiState.exported = true;
    }
  }
  return outline;
}
