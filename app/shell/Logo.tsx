import type { ReactNode } from 'react';

/** Three bars of a timeline. */
export function Logo(): ReactNode {
  return (
    <svg width="1.15em" height="1.15em" viewBox="0 0 16 16" aria-hidden="true">
      <rect width="16" height="16" rx="3.5" fill="var(--text)" />
      <path d="M4 4.5h4M6 8h4M8 11.5h4" stroke="var(--surface)" strokeWidth="2" strokeLinecap="round" />
    </svg>
  );
}
