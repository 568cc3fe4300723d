import type { Op } from '../../src/core/api';
import { OP_SYMBOLS } from '../graph/paint/signs';
import type { OrderedStep, PaneSummary } from './pane-summary';

const ASCII_SYMBOLS: Record<Op, string> = {
  delete: '-',
  create: '+',
  update: '~',
  read: '<',
  forget: '/',
  invoke: '*',
};
const MOST_SHORT_STEPS = 10;
const LONGEST_SHORT_ORDER = 32;

export function asciiOrder(order: OrderedStep[]): string {
  return order.map(({ op, name }) => `${ASCII_SYMBOLS[op]}${name}`).join(' ');
}

export function stepText({ op, name }: OrderedStep): string {
  return `${OP_SYMBOLS[op]}${name}`;
}

/** The order, if it can be taken in at a glance. */
export function shortOrder({ order }: PaneSummary): OrderedStep[] {
  return order.length <= MOST_SHORT_STEPS && asciiOrder(order).length <= LONGEST_SHORT_ORDER ? order : [];
}

export const PROFILE_BADGES = { recorded: null, proposal: 'proposal' };

/** "2 lose data (predicted)", or "no loss found (predicted, proposal)". */
export function standingOf({ source, ending, profiles, label }: PaneSummary): string {
  const badge = PROFILE_BADGES[profiles.find((profile) => profile.label === label)?.status ?? 'recorded'];
  const basis = badge ? `${source}, ${badge}` : source;
  return ending ? `${ending.text} (${basis})` : basis;
}
