import type { SceneBox } from '../graph/scene/scene';
import { selectionOf } from '../lists/selection';
import { makeWayForInspector } from '../store/panels';
import { select, useView, type Selection } from '../store/view';
import { useStage } from './store';

/** Selects something that is drawn already, so the picture stays as it is. */
export function pick(selection: Selection): void {
  useStage.setState({ picked: selection });
  makeWayForInspector();
  select(selection);
}

export function selectPart({ title, instances }: SceneBox): void {
  pick(selectionOf(title, instances));
}

/** Folds or unfolds a node or box, or by its key one of the module instances that it stands for. */
export function setFold(part: SceneBox, open: boolean, key = part.key): void {
  const { picture, reveal } = useStage.getState();
  const changes: Record<string, boolean> = { [key]: open };
  // What holds a revealed resource is kept open for it, so folding that ends the reveal, and the boxes around must stay.
  const endsReveal = !open && reveal !== null && 'instance' in reveal && part.instances.includes(reveal.instance);
  const boxes = endsReveal ? (picture?.scene.boxes ?? []) : [];
  for (let box = boxes[part.parent ?? -1]; box; box = boxes[box.parent ?? -1]) changes[box.key] = true;

  useStage.setState({ anchor: { ...part, key }, reveal: endsReveal ? null : reveal });
  useView.setState(({ unfolded }) => ({ unfolded: { ...unfolded, ...changes } }));
}
