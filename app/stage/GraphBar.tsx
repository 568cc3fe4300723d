import { type ReactNode } from 'react';
import { ZOOM_STEP } from '../graph/keyboard';
import { Legend } from '../graph/Legend';
import type { Scene, SceneBox } from '../graph/scene/scene';
import { useSession, useStage, useView } from '../session/hooks';
import { Button, IconButton } from '../ui/Button';

/** The legend, and the controls that both panes share. */
export function GraphBar(): ReactNode {
  const { camera, view } = useSession();
  const picture = useStage((stage) => stage.picture);
  const showUnchanged = useView((view) => view.showUnchanged);
  const focused = useView((view) => view.focus !== null);

  return (
    <div className="graph-bar strip">
      <Legend picture={picture} />
      <div className="graph-tools strip">
        {picture && <MemberChooser scene={picture.scene} />}
        {focused && (
          <Button icon="close" onClick={() => view.set({ focus: null })}>
            End focus
          </Button>
        )}
        <Button
          variant="quiet"
          aria-pressed={showUnchanged}
          title="Also draw the unchanged resources next to what changes"
          onClick={() => view.set({ showUnchanged: !showUnchanged })}
        >
          Neighbours
        </Button>
        <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit the whole graph" onClick={() => picture && camera.fit(picture.scene)} />
      </div>
    </div>
  );
}

/** Takes one module instance out of a pattern of alike ones. */
function MemberChooser({ scene }: { scene: Scene }): ReactNode {
  const { stage } = useSession();
  const patterns = [...scene.boxes, ...scene.nodes].filter(({ members }) => members.length > 0);
  if (patterns.length === 0) return null;
  const open = (key: string): void => {
    const pattern: SceneBox | undefined = patterns.find(({ members }) => members.some((member) => member.key === key));
    if (pattern) stage.setFold(pattern, true, key);
  };
  return (
    <select
      className="member-chooser"
      aria-label="Open one module instance"
      value=""
      onChange={(event) => open(event.target.value)}
    >
      <option value="">One instance…</option>
      {patterns.map(({ key, title, members }) => (
        <optgroup key={key} label={title}>
          {members.map((member) => (
            <option key={member.key} value={member.key}>
              {member.label}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
