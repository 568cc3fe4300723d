import type { ComponentProps, ReactNode } from 'react';
import { Button } from '../ui/Button';

interface ToolButtonProps extends ComponentProps<typeof Button> {
  label: string;
  /** Path data on a 16 by 16 grid. */
  sign: string;
  solid?: boolean;
}

export function ToolButton({ label, sign, solid = false, ...rest }: ToolButtonProps): ReactNode {
  return (
    <Button variant="quiet" className="button-icon" aria-label={label} title={label} {...rest}>
      <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
        <path d={sign} fill={solid ? 'currentColor' : 'none'} />
      </svg>
    </Button>
  );
}
