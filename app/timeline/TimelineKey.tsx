import type { ReactNode } from 'react';
import type { TimelineRow } from './rows';
import { KEY_MEANINGS, keyEntries, type KeyEntry } from './words';

const SWATCHES: Record<KeyEntry, ReactNode> = {
  unknown: <span className="bar op-forget" data-timing="unknown" />,
  estimated: <span className="bar op-forget" />,
  given: <span className="bar op-forget" data-timing="given" />,
  measured: <span className="bar op-forget" data-timing="measured" />,
  failed: <span className="bar op-forget" data-failed />,
  unfinished: <span className="bar op-forget" data-unfinished />,
  absent: <span className="span span-absent" />,
  both: <span className="span span-both" />,
  tainted: <span className="span span-tainted" />,
  chance: <span className="bar op-forget" data-certainty="chance" />,
  inferred: <span className="bar op-forget" data-certainty="inferred" />,
  contradicts: <span className="bar op-forget" data-timing="measured" data-contradicts />,
};

export function TimelineKey({ rows }: { rows: TimelineRow[] }): ReactNode {
  return (
    <ul className="legend tight-stack" aria-label="Key to the timeline">
      {keyEntries(rows.flatMap((row) => row.lanes)).map((entry) => (
        <li key={entry}>
          <span className="timeline-swatch">{SWATCHES[entry]}</span>
          {KEY_MEANINGS[entry]}
        </li>
      ))}
      <li>
        <span className="timeline-swatch">
          <span className="bar op-forget" data-faded />
        </span>
        may run before or after the selected step
      </li>
    </ul>
  );
}
