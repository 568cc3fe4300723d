/** A further file can renumber the instances and blocks, so a view goes from one model to the next by their names. */
import { labelOf, type InstanceId, type Model, type SavedSelection, type SavedView } from '../../src/core/api';

export interface Names {
  instances: string[];
  blocks: string[];
}

export function namesOf({ instances, blocks }: Model): Names {
  return { instances: instances.map(labelOf), blocks: blocks.map(({ address }) => address) };
}

type Renumber = (id: number) => number | undefined;

function renumbering(from: string[], to: string[]): Renumber {
  const places = new Map(to.map((name, place) => [name, place]));
  return (id) => places.get(from[id] ?? '');
}

export function carryView(view: SavedView, from: Names, to: Names): SavedView {
  const [instance, block] = [renumbering(from.instances, to.instances), renumbering(from.blocks, to.blocks)];
  const carryKey = (key: string): string =>
    key.replace(/(?<=\/([bit]))\d+/g, (id, kind) => String((kind === 'b' ? block : instance)(Number(id)) ?? id));
  return {
    ...view,
    selection: view.selection && carrySelection(view.selection, instance),
    focus: instance(view.focus ?? -1) ?? null,
    unfolded: Object.fromEntries(Object.entries(view.unfolded).map(([key, open]) => [carryKey(key), open])),
  };
}

function carrySelection(selection: SavedSelection, renumber: Renumber): SavedSelection | null {
  if ('id' in selection) return selection;
  if ('instances' in selection)
    return { ...selection, instances: selection.instances.flatMap((id): InstanceId | [] => renumber(id) ?? []) };
  const instance = renumber(selection.instance);
  return instance === undefined ? null : { ...selection, instance };
}
