import type { ReactNode } from 'react';
import type { ActionKind } from '../worker/resources';
import { ACTION_WORDS } from './action-words';

/** The symbol that a plan prints. Words for it always stand nearby. */
export function ActionMark({ kind }: { kind: ActionKind }): ReactNode {
  const { symbol, verb } = ACTION_WORDS[kind];
  return (
    <span className="action-mark" title={verb} aria-hidden="true">
      {[...symbol].map((sign) => (
        <span key={sign} data-sign={sign}>
          {sign}
        </span>
      ))}
    </span>
  );
}
