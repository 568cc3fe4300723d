import type { ReactNode } from 'react';
import type { FateKind } from '../worker/resources';
import { FATE_WORDS } from './fate-words';
import './fate-mark.css';

/** The symbol that a plan prints. Words for it always stand nearby. */
export function FateMark({ kind }: { kind: FateKind }): ReactNode {
  const { symbol, verb } = FATE_WORDS[kind];
  return (
    <span className="fate-mark" title={verb} aria-hidden="true">
      {[...symbol].map((sign) => (
        <span key={sign} data-sign={sign}>
          {sign}
        </span>
      ))}
    </span>
  );
}
