import type { ReactNode } from 'react';
import { ToolButton } from '../stage/ToolButton';
import { magnifyTime } from './shown-span';

const LENS = 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5l3 3M5.2 7h3.6';

export function AxisZoom(): ReactNode {
  return (
    <>
      <ToolButton label="Show more time" sign={LENS} onClick={() => magnifyTime(1 / 2)} />
      <ToolButton
        label="Magnify the time around the playhead"
        sign={`${LENS}M7 5.2v3.6`}
        onClick={() => magnifyTime(2)}
      />
    </>
  );
}
