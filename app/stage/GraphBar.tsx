import { useMemo, type ReactNode } from 'react';
import { fit, zoomBy } from '../graph/camera';
import { ZOOM_STEP } from '../graph/keyboard';
import { Legend } from '../graph/Legend';
import { ARROW_MEANING, graphLegend } from '../graph/paint/legend';
import type { Scene, SceneBox } from '../graph/scene/scene';
import { useView } from '../store/view';
import { Button } from '../ui/Button';
import { setFold } from './actions';
import { useStage } from './store';
import { ToolButton } from './ToolButton';

/** The legend, and the controls that both panes share. */
export function GraphBar(): ReactNode {
  const picture = useStage((stage) => stage.picture);
  const showUnchanged = useView((view) => view.showUnchanged);
  const focused = useView((view) => view.focus !== null);
  const entries = useMemo(
    () =>
      picture
        ? graphLegend(
            picture.scene,
            picture.panes.map(({ side }) => side),
          )
        : [],
    [picture],
  );

  return (
    <div className="graph-bar">
      <Legend label="Legend" lead={ARROW_MEANING} entries={entries} />
      <div className="graph-tools">
        {picture && <MemberChooser scene={picture.scene} />}
        {focused && (
          <Button icon="close" onClick={() => useView.setState({ focus: null })}>
            End focus
          </Button>
        )}
        <Button
          variant="quiet"
          aria-pressed={showUnchanged}
          title="Also draw the unchanged resources next to what changes"
          onClick={() => useView.setState({ showUnchanged: !showUnchanged })}
        >
          Neighbours
        </Button>
        <ToolButton label="Zoom out" sign="M3 8h10" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <ToolButton label="Zoom in" sign="M8 3v10M3 8h10" onClick={() => zoomBy(ZOOM_STEP)} />
        <ToolButton
          label="Fit the whole graph"
          sign="M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10"
          onClick={() => picture && fit(picture.scene)}
        />
      </div>
    </div>
  );
}

/** Takes one module instance out of a pattern of alike ones. */
function MemberChooser({ scene }: { scene: Scene }): ReactNode {
  const patterns = [...scene.boxes, ...scene.nodes].filter(({ members }) => members.length > 0);
  if (patterns.length === 0) return null;
  const open = (key: string): void => {
    const pattern: SceneBox | undefined = patterns.find(({ members }) => members.some((member) => member.key === key));
    if (pattern) setFold(pattern, true, key);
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
