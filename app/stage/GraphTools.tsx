import type { ReactNode } from 'react';
import { ZOOM_STEP } from '../graph/keyboard';
import { Legend } from '../graph/Legend';
import { Advice } from '../lists/GuessAnswer';
import { useSession, useStage, useView } from '../session/hooks';
import { TimelineKey } from '../timeline/TimelineKey';
import { Button, IconButton } from '../ui/Button';
import { Popover } from '../ui/Popover';
import { Paragraph } from '../ui/Prose';
import { InstanceMenu } from './Breadcrumb';
import type { Picture } from './queries';

const named = (name: string): ReactNode => <span className="tool-name">{name}</span>;

/** What is drawn and how, for both panes and the timeline. */
export function GraphTools({ zooms }: { zooms: boolean }): ReactNode {
  const { camera, view } = useSession();
  const picture = useStage((stage) => stage.picture);
  const showUnchanged = useView((view) => view.showUnchanged);
  const focused = useView((view) => view.focus !== null);
  const isWholeStack = useStage(({ overview }) => overview?.isAudit && !focused);

  return (
    <div className="graph-tools strip">
      {picture && <EdgeGaps picture={picture} />}
      {picture && <InstanceMenu scene={picture.scene} />}
      {focused && (
        <Button icon="close" onClick={() => view.set({ focus: null })}>
          End focus
        </Button>
      )}
      {!isWholeStack && (
        <IconButton
          icon="neighbours"
          label="Also draw unchanged neighbours"
          aria-pressed={showUnchanged}
          onClick={() => view.set({ showUnchanged: !showUnchanged })}
        />
      )}
      <Popover name="Legend" face={named('Legend')} icon="key" title="Legend">
        <div className="legends">
          <Legend picture={picture} />
          {picture && picture.rows.length > 0 && <TimelineKey rows={picture.rows} />}
        </div>
      </Popover>
      {zooms && (
        <>
          <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
          <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
          <IconButton icon="fit" label="Fit the whole graph" onClick={() => picture && camera.fit(picture.scene)} />
        </>
      )}
    </div>
  );
}

function EdgeGaps({ picture: { edgeGaps } }: { picture: Picture }): ReactNode {
  const name = 'Edges may be missing';
  if (edgeGaps.length === 0) return null;
  return (
    <Popover name={name} face={named(name)} icon="warning" title={name} className="edge-gaps">
      {edgeGaps.map(({ id, text }) => (
        <Paragraph key={id} text={text} />
      ))}
      <p className="muted">An arrow from nowhere marks each resource that this affects.</p>
      <Advice advice={edgeGaps[0]?.settledBy} />
    </Popover>
  );
}
