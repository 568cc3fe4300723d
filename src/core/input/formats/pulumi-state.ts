/** `pulumi stack export`, or the checkpoint that a file backend keeps. */
import { isObject, type Json, type JsonObject } from '../../base/json';
import type { PulumiStateDocument } from '../documents';
import { checkResourceCount } from '../limits';
import type { TextFile } from '../reader';
import { anyJson, anyObject, checkShape, fields, flag, listOf, mapOf, text, type Checked, type Format } from '../shape';

const urns = listOf(text);

export const pulumiResource = fields(
  {
    custom: flag,
    id: text,
    parent: text,
    inputs: anyObject,
    outputs: anyObject,
    dependencies: urns,
    propertyDependencies: mapOf<string[] | null>((value) => (value === null ? null : urns(value))),
    replaceWith: urns,
    deletedWith: text,
    replacementTrigger: anyJson,
    delete: flag,
    pendingReplacement: flag,
    protect: flag,
    retainOnDelete: flag,
    external: flag,
    taint: flag,
    provider: text,
    initErrors: urns,
    ignoreChanges: urns,
    replaceOnChanges: urns,
    resourceHooks: anyObject,
    sourcePosition: text,
  },
  { urn: text, type: text },
);

/** The fields of a Pulumi resource record that Planwalk reads. */
export type PulumiResource = Checked<typeof pulumiResource> & { catalogType?: string };

const DEPLOYMENT: Format = {
  title: 'a Pulumi stack export',
  shape: fields({ resources: listOf(pulumiResource) }),
  remedy: 'Make it again with `pulumi stack export > stack.json`.',
};

function deploymentOf(object: JsonObject): Json | undefined {
  if (typeof object.version !== 'number') return undefined;
  // A stack that was never updated has a checkpoint with no deployment.
  return isObject(object.checkpoint) ? (object.checkpoint.latest ?? {}) : object.deployment;
}

export function readPulumiState(file: TextFile): PulumiStateDocument | null {
  const deployment = file.objects.map(deploymentOf).find(isObject);
  if (!deployment) return null;
  const { resources = [] } = checkShape<{ resources?: PulumiResource[] }>(file.name, deployment, DEPLOYMENT);
  checkResourceCount(file.name, resources.length);
  return { kind: 'pulumi-state', name: file.name, resources };
}
