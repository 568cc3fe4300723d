import { Fragment, type ReactNode } from 'react';
import type { Scene, SceneBox } from '../graph/scene/scene';
import { useSession, useStage, useView } from '../session/hooks';
import { Button } from '../ui/Button';
import { Icon } from '../ui/Icon';
import { Menu, type MenuItem } from '../ui/Menu';
import { partsHolding } from './framing';
import { boxesAround, trailOf } from './unfolding';

/** The way down to what the reader has unfolded, or to a selection inside one instance of a repeated module. */
export function Breadcrumb(): ReactNode {
  const { stage } = useSession();
  const scene = useStage(({ picture }) => picture?.scene);
  const revealed = useStage(({ reveal }) => (reveal && 'instance' in reveal ? reveal.instance : null));
  const unfolded = useView((view) => view.unfolded);
  if (!scene) return null;
  const around = partsHolding(scene, revealed === null ? [] : [revealed]).flatMap((node) => boxesAround(scene, node));
  const trail = around.some(({ pattern }) => pattern) ? around : trailOf(scene, unfolded);
  if (trail.length === 0) return null;
  return (
    <nav className="breadcrumb cluster" aria-label="Unfolded">
      <Button variant="quiet" title="Fold it all as it opened" onClick={() => stage.backTo(null)}>
        Overview
      </Button>
      {trail.map((box, depth) => (
        <Fragment key={depth}>
          <Icon name="right" />
          <Button variant="quiet" title={box.title} onClick={() => stage.backTo(box)}>
            {box.label}
          </Button>
          {box.pattern && (
            <Menu
              name={`Instances of ${box.title}`}
              face=""
              icon="down"
              className="button-icon"
              items={siblingsOf(box, (key) => stage.openSibling(box, key))}
            />
          )}
        </Fragment>
      ))}
    </nav>
  );
}

function siblingsOf({ key: own, pattern }: SceneBox, open: (key: string) => void): MenuItem[] {
  const all = pattern ? [{ key: pattern.key, label: `All ${pattern.members.length}` }, ...pattern.members] : [];
  return all.filter(({ key }) => key !== own).map(({ key, label }) => ({ label, choose: () => open(key) }));
}

/** Takes one module instance out of a pattern of alike ones. */
export function InstanceMenu({ scene }: { scene: Scene }): ReactNode {
  const { stage } = useSession();
  const parts = [...scene.boxes, ...scene.nodes];
  const drawn = new Set(parts.map(({ key }) => key));
  const items = parts.flatMap((part) =>
    (part.pattern?.key === part.key ? part.pattern.members : [])
      .filter(({ key }) => !drawn.has(key))
      .map(({ key, label }) => ({ group: part.title, label, choose: () => stage.openSibling(part, key) })),
  );
  const face = <span className="tool-name">One instance</span>;
  return items.length > 0 && <Menu name="Open one instance of a module" face={face} icon="layers" items={items} />;
}
