import type { ReactNode } from 'react';
import type { InstanceId } from '../../src/core/api';
import { useQuery, useView } from '../session/hooks';
import { ActionMark, Badge, BasisTag, type Tone } from '../ui/Badge';
import { Breakable, Paragraph } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import { Causes } from './Causes';
import { Experiments } from './Experiments';
import type { InstanceView } from './instance-view';
import { Order } from './Order';
import { Lede, RelatedCards, RestsOn, Section } from './parts';
import { Source, Values } from './Values';

export function InstanceDetails({ id, stepFirst }: { id: InstanceId; stepFirst: boolean }): ReactNode {
  const reveal = useView((view) => view.revealed);
  const view = useQuery('inspectInstance', id);

  const values = useQuery('inspectValues', { id, reveal });
  if (!view || !values) return null;

  const order = <Order orders={view.orders} />;
  return (
    <>
      <Lede title={view.resource.name} scope={view.resource.address.slice(0, -view.resource.name.length)}>
        <ul className={view.differs ? 'actions well actions-differ' : 'actions well'} aria-label="Actions">
          {view.decisions.map(({ side, kind, headline, basis }) => (
            <li key={side}>
              <ActionMark kind={kind} />
              <span>{headline}</span>
              <BasisTag basis={basis} />
            </li>
          ))}
        </ul>
        {view.remarks.map((remark) => (
          <Paragraph key={remark} className="muted" text={remark} />
        ))}
      </Lede>
      {stepFirst && order}
      <Causes decisions={view.decisions} selected={id} />
      <RestsOn guesses={view.guesses} />
      <Values values={values} />
      <Experiments trial={view.trial} />
      {!stepFirst && order}
      <RelatedCards related={view.related} />
      <Checks checks={view.checks} />
      <Source source={values.source} />
    </>
  );
}

const CHECK_STATUSES = new Map<string, [words: string, tone: Tone]>([
  ['pass', ['passes', 'good']],
  ['fail', ['fails', 'danger']],
  ['error', ['error', 'danger']],
  ['unknown', ['undecided', 'warning']],
]);

function CheckStatus({ status }: { status: string }): ReactNode {
  const [words, tone] = CHECK_STATUSES.get(status) ?? [status, 'neutral'];
  return <Badge tone={tone}>{words}</Badge>;
}

function Checks({ checks }: { checks: InstanceView['checks'] }): ReactNode {
  if (!checks) return null;
  return (
    <Section title="Checks">
      {checks.status === 'unknown' && <p className="muted">An undecided condition is known after apply.</p>}
      {checks.instances.length === 0 ? (
        <p>
          <CheckStatus status={checks.status} /> {checks.status === 'unknown' && 'Its instances are not known yet.'}
        </p>
      ) : (
        <ShortList items={checks.instances}>
          {({ address, status }) => (
            <>
              <CheckStatus status={status} /> <Breakable text={address} />
            </>
          )}
        </ShortList>
      )}
    </Section>
  );
}
