import { useEffect, useState, type ReactNode } from 'react';
import { usePlayback, useResolution, useSession, useStage } from '../session/hooks';
import { clockText } from '../timeline/axis';
import type { TimelineRow } from '../timeline/rows';
import { IconButton } from '../ui/Button';
import type { Shortcut } from '../ui/shortcuts';
import { endOf } from './pace';
import { SPEEDS } from './store';
import './playback.css';

/** Milliseconds. */
const SAMPLE_EVERY = 120;

export function Transport(): ReactNode {
  const { playback } = useSession();
  const playing = usePlayback((state) => state.playing);
  const idle = usePlayback(({ moments }) => endOf(moments) === 0);
  return (
    <div className="transport strip" role="toolbar" aria-label="Playback">
      <IconButton icon="start" label="Go to the start" disabled={idle} onClick={() => playback.seek(0)} />
      <IconButton icon="stepBack" label="Step back" disabled={idle} onClick={() => playback.step('back')} />
      <IconButton
        icon={playing ? 'pause' : 'resume'}
        label={playing ? 'Pause' : 'Play'}
        variant="primary"
        disabled={idle}
        onClick={() => playback.toggle()}
      />
      <IconButton icon="stepForwards" label="Step forwards" disabled={idle} onClick={() => playback.step('forwards')} />
      <SpeedChooser />
      <Readout />
    </div>
  );
}

function SpeedChooser(): ReactNode {
  const { playback } = useSession();
  const speed = usePlayback((state) => state.speed);
  const realTime = usePlayback((state) => state.realTime);
  const timed = useResolution() !== null;
  const choose = (value: string): void => playback.set({ speed: parseFloat(value), realTime: value.endsWith('real') });
  return (
    <select
      className="speed quiet-select"
      aria-label="Speed"
      value={`${speed}${realTime ? ' real' : ''}`}
      onChange={(event) => choose(event.target.value)}
    >
      <optgroup label="Paced for watching">
        {SPEEDS.map((factor) => (
          <option key={factor} value={factor}>
            {factor}×
          </option>
        ))}
      </optgroup>
      <optgroup label="By the clock" disabled={!timed}>
        {SPEEDS.map((factor) => (
          <option key={factor} value={`${factor} real`}>
            {factor === 1 ? 'Real time' : `${factor}× real`}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

function Readout(): ReactNode {
  const estimated = useStage(({ picture }) => picture?.rows.some(hasEstimates));
  const end = usePlayback(({ moments }) => endOf(moments));
  const time = useReadableTime();
  const resolution = useResolution();
  if (!resolution) return null;
  return (
    <span
      className="readout"
      data-testid="clock"
      data-hours={end >= 600 || undefined}
      title={estimated ? 'Durations are estimates' : 'Measured'}
    >
      {clockText(time, end, resolution)}
      <span className="muted">
        {' / '}
        {estimated && '≈'}
        {clockText(end, end, resolution)}
      </span>
    </span>
  );
}

function hasEstimates({ lanes }: TimelineRow): boolean {
  return lanes.some(({ bars }) => bars.some(({ timing }) => timing !== 'measured'));
}

/** While playing, figures that changed on every frame could not be read, and would repaint the page as often. */
function useReadableTime(): number {
  const { playback } = useSession();
  const resting = usePlayback(({ time, playing }) => (playing ? null : time));
  const [sampled, setSampled] = useState(0);
  useEffect(() => {
    let last = -Infinity;
    return playback.subscribe(({ time, playing }, before) => {
      if (!playing || (before.playing && performance.now() - last < SAMPLE_EVERY)) return;
      last = performance.now();
      setSampled(time);
    });
  }, [playback]);
  return resting ?? sampled;
}

/** These work anywhere on the page. */
export const PLAYBACK_SHORTCUTS: Shortcut[] = [
  { keys: ['Space', 'K'], does: 'Play or pause', run: ({ playback }) => playback.toggle() },
  { keys: ['.', 'L'], does: 'Step forwards', run: ({ playback }) => playback.step('forwards') },
  { keys: [',', 'J'], does: 'Step back', run: ({ playback }) => playback.step('back') },
  {
    keys: ['Home', 'End'],
    does: 'Go to the start or the end',
    run: ({ playback }, key) => playback.seek(key === 'Home' ? 0 : endOf(playback.state.moments)),
  },
  {
    keys: ['<', '>'],
    does: 'Play slower or faster',
    run: ({ playback }, key) => playback.changeSpeed(key === '<' ? -1 : 1),
  },
];
