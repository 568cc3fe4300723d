/** Pulumi's old state as its own files give it, and what the preview reveals of its probe. */
import { own, unique } from '../../base/collections';
import { equal, type Json } from '../../base/json';
import { isWithin } from '../../base/paths';
import type { PulumiResource } from '../../input/formats/pulumi-state';
import type { Dependency } from '../../model/change';
import type { PulumiEntry, PulumiInput } from '../../model/pulumi-state';
import { isChanging, type Member, type Program } from './program';
import { UNKNOWN } from './values';

interface Input extends PulumiInput {
  source: Member;
}

function inputsOf(program: Program, member: Member): Input[] {
  const { old, spelling, oldInputs, inferred } = member;
  return Object.entries(old?.propertyDependencies ?? {}).flatMap(([property, urns]) => {
    const path = spelling.nameOf(property);
    const nested = program.isHcl && own(oldInputs, path) === undefined ? true : undefined;
    return program
      .named(urns)
      .map((source) => ({ source, path, nested, inferred, group: program.draft.groupOf([source.id]) }));
  });
}

const goesFirst = ({ deletesFirst }: Member): boolean => deletesFirst;

/** Undefined for a type that the catalog lacks. */
function isForcing(
  { catalog }: Program,
  { type, old, spelling }: Member,
  { path, nested }: Input,
): boolean | undefined {
  if (nested) return false;
  if (old?.replaceOnChanges?.some((listed) => spelling.nameOf(listed) === path)) return true;
  return own(catalog, type)?.forcesReplacement?.some((listed) => isWithin(path, listed));
}

/** Destroyed along with a dependency. Such a replacement has no reasons of its own. */
export function isCondemned(program: Program, member: Member): boolean {
  if (!member.deletesFirst || member.replaceReasons.length > 0 || member.old?.pendingReplacement) return false;
  return (
    inputsOf(program, member).some(({ source }) => goesFirst(source)) ||
    program.named(member.old?.replaceWith).some(goesFirst)
  );
}

/**
 * A plain preview has no step for a condemned resource that has left the program. Were it still there, it would be listed.
 * `hidden` is how many resources the preview neither lists nor counts.
 */
export function findHiddenDeletes(program: Program, hidden: number): void {
  let left = hidden;
  for (const member of program.members) {
    if (left <= 0) return;
    if (member.action !== 'unlisted' || member.kind !== 'custom') continue;
    const isTaken = inputsOf(program, member).some(
      (input) => goesFirst(input.source) && isForcing(program, member, input) !== false,
    );
    if (!isTaken && !program.named(member.old?.replaceWith).some(goesFirst)) continue;
    Object.assign(member, { action: 'delete', new: null, deletesFirst: true });
    left--;
  }
}

export function entryOf(program: Program, member: Member): PulumiEntry {
  const { draft, resources } = program;
  const { id, old, new: next, triggers, inferred } = member;
  const dependency = ({ id: source }: Member): Dependency => ({ group: draft.groupOf([source]), inferred });
  const inputs = inputsOf(program, member);
  const parent = resources.at(old?.parent);
  const behindProvider = resources.providerOf(old)?.old?.dependencies ?? [];
  const urns = [...(old?.dependencies ?? []), ...(old?.replaceWith ?? []), old?.deletedWith, ...behindProvider];
  const dependencies = [
    ...inputs.map(({ source }) => source),
    ...program.named([...urns, parent?.kind === 'custom' ? parent.urn : undefined]),
  ];
  return {
    instance: id,
    inputs: withEvidence(program, member, inputs).map(({ source: _source, ...input }) => input),
    dependencies: unique(dependencies)
      .filter((source) => source !== member)
      .map(dependency),
    replaceWith: program
      .named([
        ...(old?.replaceWith ?? []),
        member.replaceReasons.includes('deletedWith') ? old?.deletedWith : undefined,
      ])
      .map(dependency),
    trigger: hasEditedTrigger(program, member) ? 'edited' : triggers.includes(null) ? 'none' : 'saved',
    ...(old && flagsOf(old)),
    deletedWith: program.named([old?.deletedWith]).map(dependency)[0]?.group,
    // Turning it off in the same run lets a replacement through.
    ...(next && !next.protect && { protect: undefined }),
  };
}

export function flagsOf(record: PulumiResource): Partial<PulumiEntry> {
  return {
    protect: record.protect || undefined,
    retainOnDelete: record.retainOnDelete || undefined,
    pendingReplacement: record.pendingReplacement || undefined,
    tainted: record.taint || undefined,
    unfinished: record.initErrors?.length ? true : undefined,
  };
}

/** The one input that can have had it destroyed along with a dependency, and so is known to force a replacement. */
export function condemningInput(program: Program, member: Member): string | undefined {
  const condemning = withEvidence(program, member, inputsOf(program, member)).filter(({ condemns }) => condemns);
  return new Set(condemning.map(({ path }) => path)).size === 1 ? condemning[0]?.path : undefined;
}

/** The preview ran the real probe on the dependents of all that it destroys first, so its answer outranks the catalog's. */
function withEvidence(program: Program, member: Member, inputs: Input[]): Input[] {
  const probed = inputs.filter(({ source }) => goesFirst(source));
  const [before, after] = member.triggers;
  const isAlsoTriggered =
    !equal(before, after) ||
    program.named(member.old?.replaceWith).some(goesFirst) ||
    !equal(member.oldInputs.triggers_replace, member.newInputs.triggers_replace);
  if (probed.length === 0 || isAlsoTriggered || member.leftover || member.inferred) return inputs;
  const isTaken = isCondemned(program, member);
  if (isTaken && probed.some((input) => isForcing(program, member, input))) return inputs;
  return inputs.map((input) => (probed.includes(input) ? { ...input, condemns: isTaken } : input));
}

/** The trigger differs for a reason of its own: nothing that it depends on changes, or it has other entries. */
export function hasEditedTrigger(program: Program, { triggers: [before, after], new: next }: Member): boolean {
  if (before === null || after === null || equal(before, after)) return false;
  const sizeOf = (value: Json): number => (Array.isArray(value) ? value.length : 1);
  const isOtherList = after !== UNKNOWN && sizeOf(before) !== sizeOf(after);
  return isOtherList || !program.named(next?.dependencies).some(isChanging);
}
