import type { ReactNode } from 'react';

export function Stage(): ReactNode {
  return <section className="stage" aria-label="Graphs and timeline" />;
}
