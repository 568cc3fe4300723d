import type { ReactNode } from 'react';
import { useSession } from '../session/hooks';
import { formatRoute, withFragment } from '../session/route';
import { CopyButton } from '../ui/CodeBlock';
import { Dialog } from '../ui/Dialog';
import { Field } from '../ui/fields';
import { packVersions } from './link';
import { LINK_PREFIX } from './store';
import type { Versions } from './versions';

export function ShareDialog({ versions, onClose }: { versions: Versions; onClose(): void }): ReactNode {
  const { href } = useSession().environment.location;
  const link = withFragment(href, formatRoute({ playground: LINK_PREFIX + packVersions(versions) }));
  const copy = (
    <CopyButton text={link} title="Copy the link, with the HCL in it">
      Copy the link
    </CopyButton>
  );
  return (
    <Dialog title="Share this playground" onClose={onClose} actions={copy}>
      <div className="stack">
        <p>
          <strong>This link holds the HCL of both versions, unmasked.</strong> Anyone who has it can read them, so take
          out any secret first. It reaches no server when it is opened.
        </p>
        <Field label="Link">
          <input readOnly className="mono" value={link} onFocus={({ target }) => target.select()} />
        </Field>
        {href.startsWith('file:') && (
          <p className="muted">This page is a file, so the link works only where that file is.</p>
        )}
      </div>
    </Dialog>
  );
}
