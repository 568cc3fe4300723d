import { useVirtualizer } from '@tanstack/react-virtual';
import { useId, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { useQuery, useSession, useView } from '../session/hooks';
import { selectionKey } from '../session/view';
import { Icon } from '../ui/Icon';
import type { ListRequest } from './queries';
import type { Row } from './rows';
import { RowView } from './RowView';

const ESTIMATED_HEIGHTS: Record<Row['look'], number> = { heading: 30, resource: 28, card: 110 };

const SHORT_LIST = 4;

type OnFold = (row: Row, open: boolean) => void;

/** A virtualised tree. It is one tab stop, and the arrow keys walk and fold it. */
export function RowTree({ label, request, empty }: { label: string; request: ListRequest; empty: string }): ReactNode {
  const [folds, setFolds] = useState<Record<string, boolean>>({});
  const rows = useQuery('listRows', { ...request, folds });
  if (!rows) return null;
  if (rows.length === 0) return <p className="list-empty muted">{empty}</p>;
  return <Rows label={label} rows={rows} onFold={({ key }, open) => setFolds({ ...folds, [key]: open })} />;
}

function Rows({ label, rows, onFold }: { label: string; rows: Row[]; onFold: OnFold }): ReactNode {
  const { view } = useSession();
  const scroller = useRef<HTMLDivElement>(null);
  const treeId = useId();
  const selected = useView(({ selection }) => selection && selectionKey(selection));
  const [cursorKey, setCursorKey] = useState<string | null>(null);
  const firstEntry = rows[0]?.look === 'heading' && rows[0].open ? 1 : 0;
  const found = rows.findIndex(({ key }) => key === cursorKey);
  const cursor = found < 0 ? firstEntry : found;

  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => ESTIMATED_HEIGHTS[rows[index]!.look],
    getItemKey: (index) => rows[index]!.key,
    overscan: 8,
  });
  const items = virtualizer.getVirtualItems();

  function moveTo(index: number): void {
    const row = rows[index];
    if (!row) return;
    setCursorKey(row.key);
    virtualizer.scrollToIndex(index);
  }

  function activate(row: Row): void {
    if (row.selection) void view.goTo(row.selection);
    if (row.open === false || (row.open && !row.selection)) onFold(row, !row.open);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[cursor]!;
    const parent = (): number => rows.findLastIndex(({ depth }, index) => index < cursor && depth < row.depth);
    const actions: Record<string, () => void> = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      ArrowRight: () => (row.open === false ? onFold(row, true) : row.open && moveTo(cursor + 1)),
      ArrowLeft: () => (row.open ? onFold(row, false) : moveTo(parent())),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      Enter: () => activate(row),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  function onClick({ target }: MouseEvent): void {
    const element = (target as Element).closest<HTMLElement>('[data-index]');
    const row = element && rows[Number(element.dataset.index)];
    if (!row) return;
    setCursorKey(row.key);
    if ((target as Element).closest('.row-twisty') && row.open !== undefined) onFold(row, !row.open);
    else activate(row);
  }

  return (
    <div
      ref={scroller}
      className="row-tree scroller"
      data-short={rows.length <= SHORT_LIST || undefined}
      role="tree"
      aria-label={label}
      aria-activedescendant={items.some(({ index }) => index === cursor) ? `${treeId}-${cursor}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index]!;
          const indented = row.open !== undefined || row.look === 'resource';
          return (
            <div
              key={row.key}
              ref={virtualizer.measureElement}
              id={`${treeId}-${index}`}
              data-index={index}
              data-cursor={index === cursor || undefined}
              className={`row hoverable row-is-${row.look}`}
              style={{ top: start, paddingLeft: indented ? 2 + row.depth * 10 : 12 }}
              role="treeitem"
              aria-label={row.spoken}
              aria-level={row.depth + 1}
              aria-posinset={row.position}
              aria-setsize={row.siblings}
              aria-expanded={row.open}
              aria-selected={row.selection ? selectionKey(row.selection) === selected : false}
            >
              {indented && (
                <span className="row-twisty muted">
                  {row.open !== undefined && <Icon name={row.open ? 'down' : 'right'} />}
                </span>
              )}
              <RowView row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
