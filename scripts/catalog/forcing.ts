import { isWithin, overlaps } from '../../src/core/base/paths';
import type { Refusal } from './plugin/provider';
import { isBlock, type Field } from './schema';
import type { Reaction } from './specimen';

/** Whether changing an argument forces replacement. `conditional` and `unmeasured` both become `undecided` in the catalog. */
export type Forcing = 'forces' | 'spares' | 'conditional' | 'unmeasured';

/** How one made-up object reacted to edits of one argument. */
export interface Trial {
  unknown: Reaction | Refusal;
  known?: Reaction | Refusal;
}

export function interpret(field: Field, { replacePaths, askedCloud }: Reaction): Forcing {
  // A block that only holds a forcing argument does not force; that argument has its own entry.
  const blames = (path: string): boolean => (isBlock(field) ? isWithin(field.path, path) : overlaps(field.path, path));
  if (replacePaths.some(blames)) return 'forces';
  const blamesAnother = replacePaths.some((path) => !overlaps(field.path, path));
  return blamesAnother || askedCloud ? 'conditional' : 'spares';
}

const answered = (reaction: Reaction | Refusal | undefined): reaction is Reaction =>
  reaction !== undefined && !('error' in reaction);

/** An argument forces, or spares, only when every trial in which it played a part says so. */
export function judge(field: Field, trials: Trial[]): Forcing {
  const answers = new Set<Forcing>();
  for (const { unknown, known } of trials) {
    const knownIgnored = answered(known) && known.ignored.includes(field);
    if (answered(unknown) && (unknown.replacePaths.length > 0 || !(unknown.ignored.includes(field) || knownIgnored))) {
      answers.add(interpret(field, unknown));
    }
    if (answered(known) && (known.replacePaths.length > 0 || !knownIgnored)) answers.add(interpret(field, known));
  }
  if (answers.size > 1) return 'conditional';
  const [forcing = 'spares'] = answers;
  // Known changes alone cannot show what an unknown does, but a provider that spares them has no reason to replace.
  if (trials.some(({ unknown }) => answered(unknown))) return forcing;
  return answers.has('spares') ? 'spares' : 'unmeasured';
}
