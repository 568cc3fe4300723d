/** Logs and Pulumi files that came with no plan give the resources, their actions, and any edges that they hold. */
import { parseAddress } from '../../base/address';
import type { Document } from '../../input/documents';
import type { ApplyLogDocument, LoggedResource, PulumiLogDocument } from '../../input/logs/log';
import { ResourceList } from '../../input/logs/pulumi-steps';
import type { FileNote } from '../../model/files';
import type { Model } from '../../model/model';
import type { LoggedOp } from '../../model/recordings';
import type { InstanceId } from '../../model/stack';
import { Draft } from '../draft';
import { addressOfUrn } from '../pulumi/urn-address';
import { modelOf } from '../records';
import type { InstanceValues } from '../values';
import { attachRecordings } from './attach';

export function importLogs(documents: readonly Document[]): Model {
  const stack = new LoggedStack();
  const files: FileNote[] = [];
  for (const document of documents) {
    const { kind, name } = document;
    if (kind === 'apply-log') stack.addApplyLog(document);
    else if (kind === 'pulumi-log') stack.addPulumiLog(document);
    else if (kind === 'pulumi-state') {
      const resources = new ResourceList();
      for (const resource of document.resources) resources.add(resource.urn, { ...resource });
      const types = new Map(document.resources.map(({ urn, catalogType }) => [urn, catalogType]));
      stack.addResources(resources.all.map((one) => ({ ...one, catalogType: types.get(one.urn) })));
      files.push({ name, kind });
    } else if (kind !== 'saved') files.push({ name, kind, unused: 'It is only of use beside a plan JSON.' });
  }
  const pulumiState = { exported: files.some(({ kind }) => kind === 'pulumi-state'), entries: [], removedModules: [] };
  return attachRecordings({ ...modelOf(stack.draft), pulumiState, files }, documents, stack.byUrn);
}

const NO_VALUES: InstanceValues = { before: null, after: null };

class LoggedStack {
  readonly draft = new Draft();
  readonly byUrn = new Map<string, InstanceId>();
  private readonly named = new Set<string>();
  private readonly edges = new Set<string>();

  addApplyLog({ applies }: ApplyLogDocument): void {
    const success = applies.findIndex(({ status }) => status === 'succeeded');
    for (const { announced, operations } of success < 0 ? applies : applies.slice(0, success + 1)) {
      for (const { subject, action } of announced) this.note(this.instanceAt(subject), action);
      for (const { subject, op } of operations) this.note(this.instanceAt(subject), op);
    }
  }

  addPulumiLog({ resources, preview, ups }: PulumiLogDocument): void {
    const [up] = ups;
    this.addResources(resources);
    for (const { subject, action } of up && up.status !== 'succeeded' ? up.announced : [])
      this.note(this.byUrn.get(subject), action);
    for (const { subject, op } of [...(preview?.operations ?? []), ...ups.flatMap(({ operations }) => operations)])
      this.note(this.byUrn.get(subject), op);
  }

  addResources(resources: LoggedResource[]): void {
    for (const { urn, catalogType } of resources) {
      if (this.byUrn.has(urn)) continue;
      // Resources of one type and name can differ by their parents alone.
      const plain = addressOfUrn(urn);
      const id = this.instanceAt(this.named.has(plain) ? `module.parent[${this.byUrn.size}].${plain}` : plain);
      this.named.add(plain);
      if (id === undefined) continue;
      this.byUrn.set(urn, id);
      this.draft.instance(id).urn = urn;
      if (catalogType !== undefined) this.draft.blockOf(id).type = catalogType;
    }
    for (const { urn, dependencies } of resources) {
      for (const dependency of dependencies) this.link(this.byUrn.get(urn), this.byUrn.get(dependency));
    }
  }

  private instanceAt(text: string): InstanceId | undefined {
    const address = parseAddress(text);
    return (
      this.draft.live.get(text) ??
      (address ? this.draft.addInstance(this.draft.newInstance(address, text), NO_VALUES) : undefined)
    );
  }

  private note(id: InstanceId | undefined, op: LoggedOp | 'replace'): void {
    if (id === undefined) return;
    const instance = this.draft.instance(id);
    const replaces =
      (instance.action === 'create' && op === 'delete') || (instance.action === 'delete' && op === 'create');
    if (replaces) instance.createFirst = op === 'delete';
    const action = replaces ? 'replace' : op;
    if (action === 'replace' || instance.action === 'no-op' || instance.action === 'read') instance.action = action;
    instance.existed = instance.action !== 'create' && instance.action !== 'read';
  }

  private link(from: InstanceId | undefined, to: InstanceId | undefined): void {
    if (from === undefined || to === undefined || from === to || this.edges.has(`${from} ${to}`)) return;
    this.edges.add(`${from} ${to}`);
    this.draft.instance(from).orderedAfter.push({ group: this.draft.groupOf([to]), attribute: null });
  }
}
