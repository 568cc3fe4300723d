import type { ReactNode } from 'react';
import { FILE_TITLES } from '../../src/core/api';
import { FurtherFiles } from '../start/FurtherFiles';
import { Badge } from '../ui/Badge';
import { Dialog } from '../ui/Dialog';
import { Paragraph, Prose } from '../ui/Prose';
import { ShortList } from '../ui/ShortList';
import type { Overview } from '../worker/overview';
import { FilePickerButtons } from './FilePicker';
import './dialogs.css';

export function FilesDialog({ overview, onClose }: { overview: Overview; onClose(): void }): ReactNode {
  const { files, warnings } = overview;
  return (
    <Dialog title="Files" wide onClose={onClose}>
      <div className="dialog-sections stack">
        <ShortList items={files} limit={12}>
          {({ name, kind, unused }) => (
            <>
              <code>{name}</code> <span className="muted">{FILE_TITLES[kind]}</span>{' '}
              <Badge tone={unused ? 'warning' : 'good'}>{unused ? 'set aside' : 'used'}</Badge>
              {unused && <Paragraph text={unused} />}
            </>
          )}
        </ShortList>
        {warnings.length > 0 && (
          <section className="stack">
            <h3 className="eyebrow">Warnings</h3>
            <ShortList items={warnings}>{(warning) => <Prose text={warning} />}</ShortList>
          </section>
        )}
        <section className="stack">
          <h3 className="eyebrow">What further files add</h3>
          <FurtherFiles tool={overview.plan?.program && 'pulumi'} />
          <FilePickerButtons />
        </section>
      </div>
    </Dialog>
  );
}
