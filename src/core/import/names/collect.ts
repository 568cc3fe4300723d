import type { Model } from '../../model/model';
import type { InstanceValues } from '../values';
import { directoryOf, type Directory } from './directory';
import type { NameFacts } from '../../model/names';
import { findHolds } from './holds';
import { findKeptNames } from './kept-names';
import { findMentions } from './mentions';
import { findShifts } from './shifts';
import { quoterWith, subjectsOf } from './subjects';
import { findTwins } from './twins';

/** Compares the plan's names once, so that findings never need a value. */
export function collectNameFacts(model: Model, values: InstanceValues[], mask: (text: string) => string): NameFacts {
  const subjects = subjectsOf(model, values);
  const quote = quoterWith(mask);
  const past = directoryOf(subjects, 'before');
  let planned: Directory | undefined;
  const future = (): Directory => (planned ??= directoryOf(subjects, 'after'));
  const holds = findHolds(model, past);
  return {
    ...findMentions(model, subjects, { past, future }, holds, quote),
    holds,
    keptNames: findKeptNames(subjects, quote),
    shifts: findShifts(subjects, quote),
    twins: findTwins(subjects, quote),
  };
}
