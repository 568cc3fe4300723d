import { type ReactNode } from 'react';
import { plural, type InstanceId } from '../../src/core/api';
import { Diff } from '../review/Diff';
import { useQuery } from '../session/hooks';
import { ResourceLink } from '../ui/Links';
import { Paragraph } from '../ui/Prose';
import { Cards, Gone, Lede, RelatedCards, Resources, Section } from './parts';
import type { Edit } from './queries';
import { Tallies } from './Tallies';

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
      {cause.edit && <TheEdit edit={cause.edit} />}
      {cause.roots.flatMap(({ instances }) => instances).length > 1 && (
        <Resources title="It starts at" resources={cause.roots} />
      )}
      <RelatedCards related={cause.group.related} />
      <Resources title="All that it changes" resources={cause.group.resources} />
    </>
  );
}

function TheEdit({ edit: { resource, text, values } }: { edit: Edit }): ReactNode {
  return (
    <Section title="The edit">
      <div>
        <ResourceLink resource={resource} />
        <Paragraph text={text} />
      </div>
      <Diff lines={values} limit={6} />
    </Section>
  );
}
