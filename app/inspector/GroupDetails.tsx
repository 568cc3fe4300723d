import type { ReactNode } from 'react';
import type { InstanceId } from '../../src/core/model/model';
import { plural } from '../../src/core/util/words';
import { useQuery } from '../store/query';
import { FATE_WORDS } from '../ui/fate-words';
import { Cards, Gone, Lede, RelatedCards, Resources } from './parts';
import type { GroupView } from './queries';

export function GroupDetails({ label, instances }: { label: string; instances: InstanceId[] }): ReactNode {
  const group = useQuery('inspectGroup', instances);
  if (!group) return null;
  return (
    <>
      <Lede title={label}>
        <p className="muted">{plural(instances.length, 'resource')}</p>
        <Tallies tallies={group.tallies} />
      </Lede>
      <Cards title="Causes" cards={group.causes} />
      <RelatedCards related={group.related} />
      <Resources title="Resources" resources={group.resources} />
    </>
  );
}

export function CauseDetails({ id }: { id: string }): ReactNode {
  const cause = useQuery('inspectCause', id);
  if (!cause) return cause === null && <Gone what="cause" />;
  return (
    <>
      <Lede title={cause.title}>
        <p>{cause.summary}</p>
        <Tallies tallies={cause.group.tallies} />
      </Lede>
      <Resources title="It starts at" resources={cause.roots} />
      <RelatedCards related={cause.group.related} />
      <Resources title="All that it changes" resources={cause.group.resources} />
    </>
  );
}

function Tallies({ tallies }: { tallies: GroupView['tallies'] }): ReactNode {
  return (
    <dl className="tallies">
      {tallies.map(({ label, counts }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{counts.map(([kind, count]) => `${count.toLocaleString('en')} ${FATE_WORDS[kind].done}`).join(' · ')}</dd>
        </div>
      ))}
    </dl>
  );
}
