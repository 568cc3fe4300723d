import type { Measurement } from './measure-type';
import type { Refusal } from './plugin/provider';
import type { Reaction } from './specimen';

export const briefly = ({ error }: Refusal): string => error.replace(/\s+/g, ' ').slice(0, 200);

function describeReaction(reaction: Reaction | Refusal): string {
  if ('error' in reaction) return `refused (${briefly(reaction)})`;
  if (reaction.replacePaths.length > 0) return `replace (${reaction.replacePaths.join(', ')})`;
  if (reaction.askedCloud) return 'asked the cloud';
  return reaction.ignored.length > 0 ? 'ignored' : 'update';
}

/** A verdict, and for an undecided argument the trials behind it. */
export function explain({ field, verdict, trials }: Measurement): string {
  const evidence = (verdict === 'forces' || verdict === 'spares' ? [] : trials).map(
    ({ unknown, known }) =>
      `\n    unknown: ${describeReaction(unknown)}${known ? `; known: ${describeReaction(known)}` : ''}`,
  );
  return `  ${field.path}: ${verdict}${evidence.join('')}`;
}
