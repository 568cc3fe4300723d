import { Fragment, type ReactNode } from 'react';
import { ACTION_WORDS } from '../ui/action-words';
import { formatCount } from '../ui/format';
import type { Tally } from './queries';

export function Tallies({ tallies }: { tallies: Tally[] }): ReactNode {
  return (
    <dl className="tallies well">
      {tallies.map(({ label, counts, unfinished, ending }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>
            {[
              ...counts.map(([kind, count]) => `${formatCount(count)} ${ACTION_WORDS[kind].done}`),
              ...(unfinished > 0 ? [`${formatCount(unfinished)} not carried out`] : []),
            ].join(' · ')}
            {ending.isHarmful && <strong className="danger"> · {ending.text}</strong>}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
