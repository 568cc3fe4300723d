import type { ReactNode } from 'react';
import { plural, type Side } from '../../src/core/api';
import { GraphPane } from '../graph/GraphPane';
import { Minimap } from '../graph/Minimap';
import type { Scene } from '../graph/scene/scene';
import { CaptionLine } from '../playback/CaptionLine';
import { ChangesBesideSteps } from '../review/Review';
import { useSession, useStage, useView } from '../session/hooks';
import { isFiltered, NO_FILTERS } from '../session/view';
import { Button } from '../ui/Button';
import type { Overview } from '../worker/overview';
import { asciiOrder } from './notation';
import type { PaneSummary } from './pane-summary';
import { PaneHeader } from './PaneHeader';

/** One engine. Where its graph is not `drawn`, its header and its caption remain. */
export function Pane({ side, overview, drawn }: { side: Side; overview: Overview; drawn: boolean }): ReactNode {
  const picture = useStage((stage) => stage.picture);
  const summary = picture?.panes.find((pane) => pane.side === side);
  const name = summary?.label ?? overview.labels[side];
  return (
    <section className="pane" aria-label={name}>
      <PaneHeader label={name} summary={summary} />
      {drawn && (
        <GraphPane side={side} label={name}>
          {picture?.scene.nodes.length === 0 && <NothingDrawn scene={picture.scene} />}
          {picture && side === overview.sides.at(-1) && <Minimap scene={picture.scene} />}
          {summary && <PaneInWords summary={summary} />}
        </GraphPane>
      )}
      <CaptionLine side={side} label={name} />
    </section>
  );
}

export function NothingDrawn({ scene }: { scene: Scene }): ReactNode {
  const { view } = useSession();
  const filtered = useView(isFiltered);
  return (
    <div className="graph-empty muted cover">
      <p>{filtered ? 'No change matches the filters.' : 'No resource changes.'}</p>
      {!filtered && <ChangesBesideSteps />}
      {filtered && <Button onClick={() => view.set({ filters: NO_FILTERS })}>Clear the filters</Button>}
      {!filtered && scene.nodeOf.length > 0 && (
        <Button onClick={() => view.set({ showUnchanged: true })}>
          Show {plural(scene.nodeOf.length, 'unchanged resource')}
        </Button>
      )}
    </div>
  );
}

function PaneInWords({ summary }: { summary: PaneSummary }): ReactNode {
  const { side, order, stepCount, marked } = summary;
  return (
    <dl className="visually-hidden">
      <dt>Steps in order, with minus for a destroy and plus for a create</dt>
      <dd data-testid={`order-${side}`}>
        {asciiOrder(order)}
        {stepCount > order.length && ` and ${stepCount - order.length} more`}
      </dd>
      <dt>Marked as having a different action</dt>
      <dd data-testid={`highlighted-${side}`}>{marked.outcome.join(', ')}</dd>
      <dt>Marked as running in a different order</dt>
      <dd data-testid={`reordered-${side}`}>{marked.order.join(', ')}</dd>
      <dt>Marked as differing if a guess is wrong</dt>
      <dd data-testid={`possible-${side}`}>{marked.possible.join(', ')}</dd>
    </dl>
  );
}
