import { memo, type CSSProperties, type ReactNode } from 'react';
import { at, type Side } from '../../src/core/api';
import { describeNeeds, describeNode } from '../graph/describe';
import { MARK_MEANINGS } from '../graph/paint/signs';
import { useSession, useStage } from '../session/hooks';
import type { OrderAround, Picture } from '../stage/queries';
import { Icon } from '../ui/Icon';
import { LaneView } from './LaneView';
import { partOf, type TimelineRow } from './rows';

interface RowProps {
  picture: Picture;
  row: TimelineRow;
  selected: boolean;
  around: OrderAround | null;
  critical: Record<Side, Set<number>> | null;
}

const MARK_SYMBOLS = { outcome: '≠', order: '⇅', possible: '?' };

export const Row = memo(function Row({ picture, row, selected, around, critical }: RowProps): ReactNode {
  const { stage } = useSession();
  const { scene, panes } = picture;
  const node = row.kind === 'node' ? at(scene.nodes, row.index) : null;
  const part = partOf(scene, row);
  const pointed = useStage((state) => state.pointed === part.key);
  const sides = panes.map(({ side }) => side);

  return (
    <div
      className={`timeline-row timeline-${row.kind}`}
      data-selected={selected || undefined}
      data-pointed={pointed || undefined}
      data-mark={node?.mark ?? undefined}
      style={{ '--depth': row.depth } as CSSProperties}
      onPointerEnter={() => stage.pointAt(node?.key ?? null)}
      onPointerLeave={() => stage.pointAt(null)}
    >
      <div className="timeline-label">
        {(!node || node.opens) && (
          <button
            type="button"
            className="timeline-fold strip"
            aria-label={`${node ? 'Unfold' : 'Fold'} ${part.title}`}
            onClick={() => stage.setFold(part, node !== null)}
          >
            <Icon name={node ? 'right' : 'down'} />
          </button>
        )}
        <button
          type="button"
          className="timeline-name strip"
          title={part.title}
          aria-label={node ? describeNode(node) : part.title}
          aria-current={selected || undefined}
          onClick={() => stage.pickPart(part)}
        >
          <span className="timeline-name-text">
            <bdi>
              <span className="muted">{row.scope}</span>
              {part.name}
            </bdi>
          </span>
          {node?.times && <span className="muted">{node.times}</span>}

          {node?.mark && (
            <span className="timeline-mark" title={MARK_MEANINGS[node.mark]}>
              {MARK_SYMBOLS[node.mark]}
            </span>
          )}
        </button>
        {node && <span className="visually-hidden">{describeNeeds(scene, row.index, sides)}</span>}
      </div>
      <div className="timeline-lanes">
        {row.lanes.map((lane, index) => (
          <LaneView
            key={lane.side}
            lane={lane}
            critical={critical?.[lane.side]}
            engine={at(panes, index).label}
            around={around?.side === lane.side ? around : null}
          />
        ))}
      </div>
    </div>
  );
});
