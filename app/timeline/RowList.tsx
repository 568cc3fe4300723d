import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useDeferredValue, useEffect, useMemo, useRef, type ReactNode } from 'react';
import { at } from '../../src/core/api';
import { readableZoom } from '../graph/camera';
import { nodesHolding } from '../graph/lighting';
import { useQuery, useStage, useView } from '../session/hooks';
import type { Picture } from '../stage/queries';
import type { TimelineRow } from './lanes';
import { Row } from './Row';
import { Playhead } from './Scrubber';

const HEADING_HEIGHT = 24;
const ROW_HEIGHT = 31;

export function rowHeightOf({ kind }: TimelineRow): number {
  return Math.round((kind === 'box' ? HEADING_HEIGHT : ROW_HEIGHT) * readableZoom());
}

/** Its picture is deferred, and so is what the stage says of that picture. */
export const RowList = memo(function RowList({ picture }: { picture: Picture }): ReactNode {
  const { rows, scene, panes } = picture;
  const scroller = useRef<HTMLDivElement>(null);
  const subjects = useDeferredValue(useStage(({ highlights }) => highlights?.[at(panes, 0).side]?.subjects));
  const selected = useMemo(() => new Set(nodesHolding(scene, subjects ?? [])), [scene, subjects]);
  const selection = useView((view) => view.selection);
  const showCriticalPath = useView((view) => view.showCriticalPath);
  const critical = useQuery('criticalSteps', showCriticalPath);
  const around = useQuery('orderAround', selection?.kind === 'step' ? selection : null);

  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => rowHeightOf(at(rows, index)),
    getItemKey: useMemo(() => (index: number) => `${at(rows, index).kind}${at(rows, index).index}`, [rows]),
    overscan: 3,
  });

  // It follows the selection, and opens on the first difference.
  const [first] = selected;
  const wanted = rows.findIndex(
    ({ kind, index }) =>
      kind === 'node' &&
      (first === undefined ? /outcome|order/.test(at(scene.nodes, index).mark ?? '') : index === first),
  );
  const opened = useRef(false);
  useEffect(() => {
    if (wanted >= 0 && (first !== undefined || !opened.current))
      list.scrollToIndex(wanted, { align: first === undefined ? 'start' : 'auto' });
    opened.current ||= wanted >= 0 || !picture.draft;
  }, [list, wanted, first, picture.draft]);

  const refolded = useDeferredValue(useStage((stage) => stage.refolded));
  const refoldedRow = rows.findIndex(
    ({ kind, index }) => at(kind === 'box' ? scene.boxes : scene.nodes, index).key === refolded,
  );
  useEffect(() => {
    if (refoldedRow >= 0) list.scrollToIndex(refoldedRow, { align: 'start' });
  }, [list, refoldedRow, rows]);

  return (
    <>
      <div className="timeline-scroller cover" ref={scroller}>
        <ul className="timeline-rows" aria-label="Steps by resource" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, key, start, size }) => {
            const row = at(rows, index);
            return (
              <li key={key} aria-setsize={rows.length} aria-posinset={index + 1} style={{ top: start, height: size }}>
                <Row
                  picture={picture}
                  row={row}
                  selected={row.kind === 'node' && selected.has(row.index)}
                  around={around ?? null}
                  critical={critical ?? null}
                />
              </li>
            );
          })}
        </ul>
      </div>
      <Playhead />
    </>
  );
});
