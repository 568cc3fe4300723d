import { useState, type ReactNode } from 'react';
import { IconButton } from './Button';

/** HCL or a command, with a button that copies it. `label` completes "Copy …". */
export function CodeBlock({ code, label = 'the code' }: { code: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  return (
    <div className="code-block">
      <pre className="grow">
        <code>{code}</code>
      </pre>
      <IconButton
        icon={copied ? 'check' : 'copy'}
        label={copied ? 'Copied' : `Copy ${label}`}
        onClick={() => void navigator.clipboard?.writeText(code).then(() => setCopied(true))}
        onBlur={() => setCopied(false)}
      />
    </div>
  );
}
