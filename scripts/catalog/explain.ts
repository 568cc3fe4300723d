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

/** Whether an argument forces, and for an undecided one the trials behind that. */
export function explain({ field, forcing, trials }: Measurement): string {
  const evidence = (forcing === 'forces' || forcing === 'spares' ? [] : trials).map(
    ({ unknown, known }) =>
      `\n    unknown: ${describeReaction(unknown)}${known ? `; known: ${describeReaction(known)}` : ''}`,
  );
  return `  ${field.path}: ${forcing}${evidence.join('')}`;
}
