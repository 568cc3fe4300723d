import { useId, useLayoutEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { clamp } from '../graph/geometry';
import { Button } from './Button';

/** From the button, and from the edges of the window. */
const GAP = 6;

interface PopoverProps extends Omit<ComponentProps<typeof Button>, 'children'> {
  /** Of the panel, for screen readers. */
  name: string;
  /** What the button shows. */
  face?: ReactNode;
  children: ReactNode | ((close: () => void) => ReactNode);
}

/** A button, and a panel that it opens over the page. The browser closes it on Escape, or on a click elsewhere. */
export function Popover({ name, face = name, children, ...button }: PopoverProps): ReactNode {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    if (!open) return undefined;
    const placing = new ResizeObserver(() => placeBeside(opener.current!, panel.current!));
    placing.observe(panel.current!);
    return () => placing.disconnect();
  }, [open]);

  const close = (): void => document.getElementById(id)?.hidePopover();
  return (
    <>
      <Button ref={opener} variant="quiet" popoverTarget={id} aria-expanded={open} {...button}>
        {face}
      </Button>
      <section
        ref={panel}
        id={id}
        className="popover stack"
        popover="auto"
        aria-label={name}
        onBeforeToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {open && (typeof children === 'function' ? children(close) : children)}
      </section>
    </>
  );
}

/** On the side that has more room. Not every browser has CSS anchors yet. */
function placeBeside(opener: HTMLElement, panel: HTMLElement): void {
  const { top, bottom, right } = opener.getBoundingClientRect();
  const below = innerHeight - bottom >= top;
  Object.assign(panel.style, {
    left: `${clamp(right - panel.offsetWidth, GAP, innerWidth - panel.offsetWidth - GAP)}px`,
    top: below ? `${bottom + GAP}px` : 'auto',
    bottom: below ? 'auto' : `${innerHeight - top + GAP}px`,
    maxHeight: `${(below ? innerHeight - bottom : top) - 2 * GAP}px`,
  });
}
