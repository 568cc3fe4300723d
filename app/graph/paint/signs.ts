/** The small signs of the picture, as paths around their centre, so that they need no font. */
import type { Op, Severity } from '../../../src/core/api';
import type { Point } from '../geometry';
import type { Mark } from '../scene/scene';
import type { Painter } from './painter';
import type { Theme } from './theme';

export const OP_SIGNS: Record<Op, string> = {
  delete: 'M-3.5 0h7',
  create: 'M-3.5 0h7M0-3.5v7',
  update: 'M-4 1q2-4 4-1t4-1',
  read: 'M3-4l-6 2.5l6 2.5M-3 3.5h6',
  forget: 'M0-3a3 3 0 1 0 .01 0M-3.5 3.5l7-7',
  invoke: 'M-3.5-3l3 3l-3 3M.5-3l3 3l-3 3',
};

export const OP_SYMBOLS: Record<Op, string> = {
  delete: '−',
  create: '+',
  update: '~',
  read: '≤',
  forget: '∅',
  invoke: '»',
};

export const UNFOLD_SIGN = 'M-1.5-3.5l3.5 3.5l-3.5 3.5';
export const FOLD_SIGN = 'M-3.5-1.5l3.5 3.5l3.5-3.5';

const MARK_SIGNS: Record<Mark, string> = {
  outcome: 'M-3.5-1.5h7M-3.5 1.5h7M-1.8 4l3.6-8',
  order: 'M-2 3.5v-7l-1.8 2M2-3.5v7l1.8-2',
  possible: 'M-2-1.8a2 2 0 1 1 2 2v1.2M0 2.7v1.3',
};

export const MARK_MEANINGS: Record<Mark, string> = {
  outcome: 'different action',
  order: 'different order',
  possible: 'may differ',
};

export function colourOfOp(theme: Theme, op: Op): string {
  return op === 'forget' ? theme.muted : theme[op === 'invoke' ? 'read' : op];
}

export function paintMark(painter: Painter, mark: Mark, centre: Point): void {
  const { difference, surface } = painter.theme;
  const solid = mark === 'outcome';
  const disc = { x: centre.x - 6.5, y: centre.y - 6.5, width: 13, height: 13 };
  painter.box(disc, 6.5, { fill: solid ? difference : surface, stroke: difference });
  painter.path(MARK_SIGNS[mark], { stroke: solid ? surface : difference, width: 1.3 }, centre);
}

/** Filled for the worst, hollow for the rest. */
export function paintFinding(painter: Painter, severity: Severity, centre: Point): void {
  const { theme } = painter;
  const colour = { high: theme.delete, medium: theme.update, low: theme.muted }[severity];
  const solid = severity === 'high';
  painter.path('M0-6.2l6.5 11.2h-13z', { fill: solid ? colour : theme.surface, stroke: colour }, centre);
  painter.path('M0-2.4v3.6M0 2.3v1.4', { stroke: solid ? theme.surface : colour, width: 1.3 }, centre);
}
