import type { NameFacts } from '../../model/names';
import type { Records } from '../records';
import type { InstanceValues } from '../values';
import { directoryOf, type Directory } from './directory';
import { findHolds } from './holds';
import { findKeptNames } from './kept-names';
import { findMentions } from './mentions';
import { findRenames } from './renames';
import { findShifts } from './shifts';
import { subjectsOf } from './subjects';

/** Compares the plan's names once, so that findings never need a value. */
export function collectNameFacts(records: Records, values: InstanceValues[]): NameFacts {
  const subjects = subjectsOf(records, values);

  const past = directoryOf(subjects, 'before');
  let planned: Directory | undefined;
  const future = (): Directory => (planned ??= directoryOf(subjects, 'after'));
  const holds = findHolds(records, past);
  return {
    ...findMentions(records, subjects, { past, future }, holds),
    holds,
    keptNames: findKeptNames(subjects),
    shifts: findShifts(subjects),
    renames: findRenames(subjects),
  };
}
