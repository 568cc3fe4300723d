import type { InstanceId } from './stack';
import type { Guard } from './type-facts';

/**
 * What the plan's names reveal that its references do not. Plain JSON.
 * Unchanged resources are covered too, because an experiment may replace them.
 */
export interface NameFacts {
  mentions: Mention[];
  dangling: DanglingName[];
  holds: Hold[];
  keptNames: KeptName[];
  shifts: Shift[];
  renames: Rename[];
  guards: SetGuard[];
  /** The same two, for the objects that the plan changes, as they will be after it. */
  laterKeptNames: KeptName[];
  laterGuards: SetGuard[];
  /** A deposed object with the id of the current one: to the service they are one object. */
  sharedIds: { deposed: InstanceId; current: InstanceId }[];
}

/** One of its type's guards that applies to an object. */
export interface SetGuard extends Pick<Guard, 'effect' | 'copy'> {
  instance: InstanceId;
  /** The argument that sets it, or would lift it. */
  argument?: string;
}

interface Quoting {
  /** The value in question, masked. This is the only field that is copied from a value. */
  quote?: string;
}

/** `required`: the target is known to have to exist. `likely`: the argument reads that way. `loose`: it is only text. */
export type Need = 'required' | 'likely' | 'loose';

interface Pointer {
  holder: InstanceId;
  argument: string;
  target: InstanceId;
  need: Need;
}

/** A planned value that names another resource without referring to it. */
export interface Mention extends Pointer, Quoting {
  /** It is the name or id of the target's old object, which the new one will not have. */
  outdated?: true;
  /** How to spell it from the target's attributes, where that can be told: `{name}`, `{tenant}/{namespace}`. */
  spelling?: string;
}

/** A planned value that reads like the name of a resource, though none has it. */
export interface DanglingName extends Quoting {
  holder: InstanceId;
  argument: string;
  /** The type that it would be, if that can be told. */
  type?: string;
  /** The resource that it would lie under. */
  parent?: InstanceId;
  /** The resource that it would name, or lie under, but for one typo. */
  near?: InstanceId;
}

/** An existing object that names another existing object. */
export interface Hold extends Pointer {
  /** No dependency on the target is recorded. */
  bare?: true;
}

/** An existing object that a replacement would give the same unique name. */
export interface KeptName extends Quoting {
  instance: InstanceId;
  /** The arguments that make it unique. */
  unique: string[];
  /** Those among them that are unknown in the plan, and so may yet differ. */
  undecided?: string[];
  /** They are no name, but name something that only one object can hold. */
  exclusive?: true;
}

/** The items of a list behind `count` that changed places. */
export interface Shift {
  /** The argument that shows it. */
  argument: string;
  /** The index is that of a module call, not of the resource. */
  inModule: boolean;
  /** Where each item that is kept was, and where it is now. Both are the same if it stays put. */
  items: ({ from: InstanceId; to: InstanceId } & Quoting)[];
  /** Where the items that left the list were. */
  dropped: InstanceId[];
}

/** An object that is deleted at one address and created at another. */
export interface Rename extends Quoting {
  from: InstanceId;
  to: InstanceId;
  /** The unique arguments that they share. Empty when they are only configured alike. */
  unique: string[];
  /** The arguments whose known values differ, which a `moved` block would leave to be changed. */
  differing?: string[];
}

export const NO_NAME_FACTS: NameFacts = {
  mentions: [],
  dangling: [],
  holds: [],
  keptNames: [],
  shifts: [],
  renames: [],
  guards: [],
  laterKeptNames: [],
  laterGuards: [],
  sharedIds: [],
};
