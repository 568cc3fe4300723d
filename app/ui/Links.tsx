import type { ReactNode } from 'react';
import { useSession } from '../session/hooks';
import { selectionOf, type Selection } from '../session/view';
import type { ResourceRef, StepRef } from '../worker/resources';
import { OP_WORDS } from './action-words';
import { Button } from './Button';
import { formatCount } from './format';
import { Breakable } from './Prose';

function ResourceName({ resource: { scope, name, instances } }: { resource: ResourceRef }): ReactNode {
  return (
    <>
      {scope && <span className="muted">{scope} › </span>}
      <Breakable text={name} />
      {instances.length > 1 && <span className="muted"> ×{formatCount(instances.length)}</span>}
    </>
  );
}

export function SelectLink({
  to,
  ...rest
}: {
  to: Selection;
  title?: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const { view } = useSession();
  return <Button variant="link" onClick={() => view.select(to)} {...rest} />;
}

export function ResourceLink({ resource }: { resource: ResourceRef }): ReactNode {
  return (
    <SelectLink title={resource.address} to={selectionOf(resource.address, resource.instances)}>
      <ResourceName resource={resource} />
    </SelectLink>
  );
}

/** Selects the step and moves the playhead to its start. */
export function StepLink({ step: { side, id, name, op, resource } }: { step: StepRef }): ReactNode {
  const { playback, view } = useSession();
  const instance = resource?.instances[0];
  if (op === 'join' || !resource || instance === undefined) return <span>{name}</span>;
  const show = (): void => {
    view.select({ kind: 'step', side, step: id, instance });
    void playback.seekTo({ side, step: id, at: 'start' });
  };
  return (
    <Button variant="link" title={name} onClick={show}>
      {OP_WORDS[op]} <ResourceName resource={resource} />
    </Button>
  );
}
