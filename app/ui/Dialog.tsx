import { useEffect, useId, useRef, type ReactNode } from 'react';
import { IconButton } from './Button';

interface DialogProps {
  title: string;
  onClose(): void;
  wide?: boolean;
  /** Buttons for the foot. */
  actions?: ReactNode;
  children: ReactNode;
}

/** Modal for as long as it is mounted. */
export function Dialog({ title, onClose, wide, actions, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // The browser hands focus back only when a dialog is closed, not when it is unmounted.
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog ref={dialog} className={wide ? 'dialog dialog-wide' : 'dialog'} aria-labelledby={titleId} onClose={onClose}>
      <div className="dialog-head spread strip">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
      {actions && <div className="dialog-actions cluster">{actions}</div>}
    </dialog>
  );
}
