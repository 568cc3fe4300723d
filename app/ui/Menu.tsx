import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import { groupBy } from '../../src/core/api';
import { Popover } from './Popover';

export interface MenuItem {
  label: string;
  /** A heading, shared by its neighbours. */
  group?: string;
  choose(): void;
}

const MOVES = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
]);

function moveFocus(event: KeyboardEvent): void {
  const move = MOVES.get(event.key);
  if (!move) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll('button')];
  items.at((items.indexOf(event.target as HTMLButtonElement) + move) % items.length)?.focus();
}

function focusFirst(menu: HTMLElement | null): void {
  // It takes no focus until the browser has shown it.
  requestAnimationFrame(() => menu?.querySelector('button')?.focus());
}

/** For commands. A closed `select` would run one at the first arrow key. */
export function Menu({
  items,
  ...popover
}: { items: MenuItem[] } & Omit<ComponentProps<typeof Popover>, 'children'>): ReactNode {
  return (
    <Popover aria-haspopup="menu" aria-label={popover.name} title={popover.name} {...popover}>
      {(close) => (
        <div
          key={items.length}
          ref={focusFirst}
          className="menu"
          role="menu"
          aria-label={popover.name}
          tabIndex={-1}
          onKeyDown={moveFocus}
        >
          {[...groupBy(items, ({ group }) => group)].map(([group = '', members]) => (
            <fieldset key={group}>
              {group && <legend className="muted">{group}</legend>}
              {members.map(({ label, choose }) => (
                <button
                  key={label}
                  type="button"
                  role="menuitem"
                  className="hoverable"
                  onClick={() => {
                    close();
                    choose();
                  }}
                >
                  {label}
                </button>
              ))}
            </fieldset>
          ))}
          {items.length === 0 && <p className="muted">Nothing to choose</p>}
        </div>
      )}
    </Popover>
  );
}
