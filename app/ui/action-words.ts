import type { ActionKind } from '../worker/resources';

export const ACTION_WORDS: Record<ActionKind, { symbol: string; verb: string; done: string }> = {
  replace: { symbol: '−+', verb: 'replaces', done: 'replaced' },
  'replace-create-first': { symbol: '+−', verb: 'replaces, creating first', done: 'replaced, create first' },
  delete: { symbol: '−', verb: 'deletes', done: 'deleted' },
  create: { symbol: '+', verb: 'creates', done: 'created' },
  update: { symbol: '~', verb: 'updates', done: 'updated' },
  read: { symbol: '≤', verb: 'reads', done: 'read' },
  forget: { symbol: '∅', verb: 'forgets', done: 'forgotten' },
  none: { symbol: '·', verb: 'keeps', done: 'unchanged' },
};

/** The most drastic comes first. */
export const ACTION_KINDS = Object.keys(ACTION_WORDS) as ActionKind[];
