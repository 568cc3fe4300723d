/** An audit's hazards, by the nodes that hold them. */
import { at, plural, unique, type InstanceId, type Model } from '../../../src/core/api';
import type { Hazard, SceneNode } from './scene';

export function hazardsAmong({ instances }: Model, members: readonly InstanceId[], hazards: Hazard[]): Hazard[] {
  const blocks = new Set(members.map((id) => at(instances, id).block));
  return hazards.filter(({ block }) => blocks.has(block));
}

/** A node of an audit says what its replacement would do. */
export function withHazards(model: Model, node: SceneNode, all: Hazard[]): SceneNode {
  const hazards = hazardsAmong(model, node.instances, all);
  const [worst] = hazards;
  const isOneBlock = unique(node.instances.map((id) => at(model.instances, id).block)).length === 1;
  const finding = worst?.severity ?? null;
  return {
    ...node,
    remark: worst ? (isOneBlock ? worst.words : plural(hazards.length, 'hazard')) : '',
    mark: hazards.some(({ differs }) => differs) ? 'outcome' : null,
    tracks: { opentofu: { ...node.tracks.opentofu, finding }, pulumi: { ...node.tracks.pulumi, finding } },
  };
}
