import type { ReactNode } from 'react';
import { formatSeconds, type Totals } from '../../src/core/api';
import { useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { CodeBlock } from '../ui/CodeBlock';
import { formatCount } from '../ui/format';
import { Paragraph } from '../ui/Prose';
import type { Overview } from '../worker/overview';

const MEASURES: { total: keyof Totals; name: string; format(value: number): string }[] = [
  { total: 'replacements', name: 'Replaced', format: formatCount },
  { total: 'secondsAbsent', name: 'Absent in all (est.)', format: formatSeconds },
  { total: 'duration', name: 'Apply (est.)', format: formatSeconds },
];

export function ExperimentBanner({ overview: { experiment, sides, labels } }: { overview: Overview }): ReactNode {
  const { analysis } = useSession();
  if (!experiment) return null;
  const code = experiment.changes.flatMap(({ hcl, command }) => [hcl, command]).filter(Boolean);
  return (
    <section className="experiment cluster" aria-label="Experiment">
      <div className="experiment-changes">
        <h2>Experiment: this is not the real plan</h2>
        {experiment.changes.map(({ text }) => (
          <Paragraph key={text} text={text} />
        ))}
        {code.length > 0 && (
          <details>
            <summary className="more">How to do it for real</summary>
            <CodeBlock code={code.join('\n\n')} />
          </details>
        )}
      </div>
      <table>
        <thead>
          <tr>
            <th scope="col">
              <span className="visually-hidden">Engine</span>
            </th>
            {MEASURES.map(({ name }) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sides.map((side) => (
            <tr key={side}>
              <th scope="row">{labels[side]}</th>
              {MEASURES.map(({ total, format }) => {
                const { real, tried } = experiment.effects[side];
                return <Effect key={total} real={format(real[total])} tried={format(tried[total])} />;
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <Button variant="primary" icon="back" onClick={() => analysis.endExperiments()}>
        Back to the real plan
      </Button>
    </section>
  );
}

function Effect({ real, tried }: { real: string; tried: string }): ReactNode {
  if (real === tried) return <td>{real}</td>;
  return (
    <td>
      {real} → <strong>{tried}</strong>
    </td>
  );
}
