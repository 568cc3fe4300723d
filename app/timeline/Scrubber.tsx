import type { KeyboardEvent, ReactNode } from 'react';
import { formatSeconds } from '../../src/core/util/words';
import { endOf } from '../playback/pace';
import { seek, stepBack, stepForwards, usePlayback } from '../store/playback';
import { clockText, ticksOf } from './axis';
import { Playhead } from './Playhead';

const MOST_TICKS = 9;
/** The slider's own resolution. The playhead that is seen moves smoothly. */
const NOTCHES = 1000;

const KEYS = new Map([
  ['ArrowRight', stepForwards],
  ['ArrowUp', stepForwards],
  ['ArrowLeft', stepBack],
  ['ArrowDown', stepBack],
]);

export function Scrubber(): ReactNode {
  const end = usePlayback(({ moments }) => endOf(moments));
  return (
    <div className="scrubber">
      <div className="scrubber-axis" aria-hidden="true">
        {ticksOf(end, MOST_TICKS).map((tick) => (
          <span key={tick} style={{ left: `${(100 * tick) / end}%` }}>
            {clockText(tick, end)}
          </span>
        ))}
      </div>
      <Slider end={end} />
      <Playhead />
    </div>
  );
}

function Slider({ end }: { end: number }): ReactNode {
  // Coarse while playing, so that neither React nor a screen reader is kept busy.
  const time = usePlayback(({ time: now, playing }) =>
    playing ? Math.floor((now / end) * 20) * (end / 20) || 0 : now,
  );
  const step = (event: KeyboardEvent): void => {
    const action = KEYS.get(event.key);
    if (!action) return;
    event.preventDefault();
    action();
  };
  return (
    <input
      type="range"
      aria-label="Playhead"
      aria-valuetext={`${formatSeconds(time)} of ${formatSeconds(end)}`}
      max={NOTCHES}
      value={end > 0 ? Math.round((time / end) * NOTCHES) : 0}
      disabled={end === 0}
      onChange={(event) => seek((event.target.valueAsNumber / NOTCHES) * end)}
      onKeyDown={step}
    />
  );
}
