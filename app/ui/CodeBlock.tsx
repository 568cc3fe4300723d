import { useState, type ReactNode } from 'react';
import { Button, IconButton } from './Button';

function useCopying(text: string): [copied: boolean, handlers: { onClick(): void; onBlur(): void }] {
  const [copied, setCopied] = useState(false);
  const onClick = (): void => void navigator.clipboard?.writeText(text).then(() => setCopied(true));
  return [copied, { onClick, onBlur: () => setCopied(false) }];
}

/** HCL or a command, with a button that copies it. `label` completes "Copy …". */
export function CodeBlock({ code, label = 'the code' }: { code: string; label?: string }): ReactNode {
  const [copied, handlers] = useCopying(code);
  return (
    <div className="code-block">
      <pre className="grow">
        <code>{code}</code>
      </pre>
      <IconButton icon={copied ? 'check' : 'copy'} label={copied ? 'Copied' : `Copy ${label}`} {...handlers} />
    </div>
  );
}

export function CopyButton({ text, title, children }: { text: string; title: string; children: ReactNode }): ReactNode {
  const [copied, handlers] = useCopying(text);
  return (
    <Button icon={copied ? 'check' : 'copy'} title={title} {...handlers}>
      {copied ? 'Copied' : children}
    </Button>
  );
}
