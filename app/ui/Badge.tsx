import type { ReactNode } from 'react';
import type { Basis } from '../../src/core/api';

export type Tone = 'neutral' | 'difference' | 'danger' | 'warning' | 'good';

export function Badge(props: { tone?: Tone; title?: string; children: ReactNode }): ReactNode {
  return (
    <span className={`badge badge-${props.tone ?? 'neutral'}`} title={props.title}>
      {props.children}
    </span>
  );
}

export const BASIS_MEANINGS: Record<Basis, string> = {
  observed: 'A state or a log proves it.',
  known: 'The plan, the sources or the provider catalog decide it.',
  assumed: 'It rests on a guess, which you can flip.',
};

/** How sure a prediction is. A guess is dashed, here and wherever else it is drawn. */
export function BasisTag({ basis }: { basis: Basis }): ReactNode {
  return (
    <span className={`badge basis basis-${basis}`} title={BASIS_MEANINGS[basis]}>
      {basis}
    </span>
  );
}
