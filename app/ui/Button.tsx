import type { ComponentProps, ReactNode } from 'react';
import { Icon, type IconName } from './Icon';

interface ButtonProps extends ComponentProps<'button'> {
  /** `quiet` has no border; `link` reads as text in a sentence. */
  variant?: 'plain' | 'primary' | 'quiet' | 'link';
  icon?: IconName;
}

export function Button({ variant = 'plain', icon, className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button button-${variant} ${className}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }): ReactNode {
  return <Button variant="quiet" className="button-icon" aria-label={label} title={label} {...rest} />;
}
