import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { messageOf } from '../session/errors';
import { Button } from './Button';

/** Keeps an unexpected error to one panel. It tries again when `resetKey` changes. */
export function Boundary(props: { name: string; resetKey?: unknown; children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary
      resetKeys={[props.resetKey]}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <div className="boundary stack" role="alert">
          <strong>{props.name} could not be shown.</strong>
          <p className="muted">This is a fault in Planwalk. Your files and notes are still loaded.</p>
          <code>{messageOf(error)}</code>
          <Button onClick={() => resetErrorBoundary()}>Try again</Button>
        </div>
      )}
    >
      {props.children}
    </ErrorBoundary>
  );
}
