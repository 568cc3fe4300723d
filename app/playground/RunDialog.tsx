import type { ReactNode } from 'react';
import { CodeBlock } from '../ui/CodeBlock';
import { Dialog } from '../ui/Dialog';
import type { Versions } from './versions';

const OPENTOFU = `mkdir on-tofu && cd on-tofu
cp ../before.tf main.tf
tofu init && tofu apply
cp ../after.tf main.tf
tofu plan -out=tfplan
tofu show -json tfplan > plan.json
tofu apply -json tfplan > apply.jsonl
tofu destroy`;

const PULUMI = `mkdir on-pulumi && cd on-pulumi
printf 'name: playground\\nruntime: hcl\\n' > Pulumi.yaml
cp ../before.tf main.tf
pulumi stack init dev && pulumi install && pulumi up
cp ../after.tf main.tf
pulumi up
pulumi destroy`;

export function RunDialog({ versions, onClose }: { versions: Versions; onClose(): void }): ReactNode {
  const needsProvider = /^(resource|data)\s+"(?!terraform_data")/m.test(`${versions.before}\n${versions.after}`);
  const parts = [
    ['before.tf', versions.before],
    ['after.tf', versions.after],
    ['The commands for OpenTofu', OPENTOFU],
    ['The commands for Pulumi', PULUMI],
  ] as const;
  return (
    <Dialog title="Run it for real" wide onClose={onClose}>
      <div className="stack">
        <p>
          Save the two versions in an empty folder, and run either engine’s commands from there.{' '}
          {needsProvider
            ? 'They create real resources, which cost money. Use a sandbox account, set its region, and put in ids and names of your own.'
            : 'This configuration needs no credentials.'}{' '}
          Then drop <code>plan.json</code>, <code>tfplan</code> and <code>apply.jsonl</code> on Planwalk, to see what
          really happened.
        </p>
        <div className="playground-run">
          {parts.map(([title, code]) => (
            <section key={title} aria-label={title}>
              <h3>{title}</h3>
              <CodeBlock code={code} label={title.replace(/^The/, 'the')} />
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
