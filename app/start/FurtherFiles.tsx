import type { ReactNode } from 'react';

const FURTHER_FILES = [
  { command: 'tofu plan -out=tfplan', gives: 'The binary plan, or a folder of .tf files: locals, lifecycle, sources' },
  { command: 'tofu graph -plan=tfplan', gives: 'The engine’s own order' },
  { command: 'tofu show -json', gives: 'After the apply: which attributes kept their values' },
  { command: 'tofu apply -json tfplan', gives: 'What really happened; a CI log works too' },
  { command: 'pulumi stack export', gives: 'The dependencies that Pulumi has on record' },
  { command: 'pulumi up --json', gives: 'What Pulumi really did' },
];

export function FurtherFiles({ tool = '' }: { tool?: string }): ReactNode {
  return (
    <dl className="further-files">
      {FURTHER_FILES.filter(({ command }) => command.startsWith(tool)).map(({ command, gives }) => (
        <div key={command}>
          <dt>
            <code>{command}</code>
          </dt>
          <dd className="muted">{gives}</dd>
        </div>
      ))}
    </dl>
  );
}
