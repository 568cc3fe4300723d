import type { ReactNode } from 'react';
import { useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { CodeBlock } from '../ui/CodeBlock';
import { Prose } from '../ui/Prose';
import type { Overview } from '../worker/overview';

/** What the reader has altered, and what came of it. Only the words scroll, so the way back always shows. */
export function ExperimentBanner({ overview: { experiment, sides, labels } }: { overview: Overview }): ReactNode {
  const { analysis } = useSession();
  if (!experiment) return null;
  const { changes, effects, onlyPace } = experiment;
  const isShared = sides.length > 1 && JSON.stringify(effects.opentofu) === JSON.stringify(effects.pulumi);
  const code = changes.flatMap(({ hcl, command }) => [hcl, command]).filter(Boolean);
  return (
    <section className="experiment" aria-label="Experiment">
      <div className="experiment-words grow">
        <p>
          <strong className="experiment-title">Experiment, not the real plan.</strong>{' '}
          <Prose text={changes.map(({ text }) => text).join(' ')} />
        </p>
        <div className="experiment-effects">
          {!onlyPace && (
            <ul className="experiment-engines" aria-label="What it changes">
              {(isShared ? sides.slice(0, 1) : sides).map((side) => (
                <li key={side}>
                  <span className="muted">{isShared ? 'Both engines' : labels[side]}:</span>{' '}
                  <Effect {...effects[side]} />
                </li>
              ))}
            </ul>
          )}
          {code.length > 0 && (
            <details>
              <summary className="more">How to do it for real</summary>
              <CodeBlock code={code.join('\n\n')} />
            </details>
          )}
        </div>
      </div>
      <Button variant="primary" icon="back" onClick={() => analysis.endExperiments()}>
        Back to the real plan
      </Button>
    </section>
  );
}

function Effect({ real, tried }: { real: string; tried: string }): ReactNode {
  if (real === tried) return `still ${real}`;
  return (
    <>
      {real} → <strong>{tried}</strong>
    </>
  );
}
