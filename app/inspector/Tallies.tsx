import { Fragment, type ReactNode } from 'react';
import { ACTION_WORDS } from '../ui/action-words';
import { formatCount } from '../ui/format';
import type { Tally } from './queries';

export function Tallies({ tallies }: { tallies: Tally[] }): ReactNode {
  return (
    <dl className="tallies well">
      {tallies.map(({ label, counts, ending }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>
            {counts.map(([kind, count]) => `${formatCount(count)} ${ACTION_WORDS[kind].done}`).join(' · ')}
            {ending.isHarmful && <strong className="danger"> · {ending.text}</strong>}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
