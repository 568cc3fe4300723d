import { useState, type ReactNode } from 'react';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { ExportDialog } from './ExportDialog';

export function ExportMenu(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" icon="download" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Export
      </Button>
      {open && (
        <Boundary name="The export">
          <ExportDialog onClose={() => setOpen(false)} />
        </Boundary>
      )}
    </>
  );
}
