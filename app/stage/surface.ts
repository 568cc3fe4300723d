import { useLayoutEffect, useState, type RefObject } from 'react';
import { readableZoom } from '../graph/camera';
import type { Size } from '../graph/geometry';
import { readTheme } from '../graph/paint/theme';
import { useSession, useStage } from '../session/hooks';

/** Below this width two panes stack. */
const NARROWEST_PAIR = 540;
const SHORTEST_FRAME = 300;
/** A new layout costs the reader their bearings, so only a change of width by this factor brings one. */
const REFRAMING_CHANGE = 1.3;

/**
 * Has pictures laid out for the panes in this element, of whose height `chromeHeight` goes to other things.
 * Returns whether the panes stack. A picture that fails is thrown to the nearest `Boundary`.
 */
export function useSurface(element: RefObject<HTMLElement | null>, paneCount: number, chromeHeight: number): boolean {
  const { stage } = useSession();
  const error = useStage((state) => state.error);
  const [stacked, setStacked] = useState(false);

  useLayoutEffect(() => {
    let framed: Size | null = null;
    const measure = (): void => {
      const { clientWidth, clientHeight } = element.current!;
      const stacks = clientWidth < NARROWEST_PAIR;
      const zoom = readableZoom();
      const width = Math.floor(clientWidth / (stacks ? 1 : paneCount) / zoom) - 1;
      setStacked(stacks);
      if (width <= 0 || (framed && Math.max(width / framed.width, framed.width / width) < REFRAMING_CHANGE)) return;
      framed = { width, height: Math.max(SHORTEST_FRAME, stacks ? 0 : Math.floor(clientHeight / zoom) - chromeHeight) };
      stage.setSurface(framed, readTheme().font);
    };
    measure();
    const resizing = new ResizeObserver(measure);
    resizing.observe(element.current!);
    return () => resizing.disconnect();
  }, [stage, element, paneCount, chromeHeight]);
  useLayoutEffect(() => () => stage.reset(), [stage, paneCount]);

  if (error) throw error;
  return stacked;
}
