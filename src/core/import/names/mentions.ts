import { at, groupBy, perObject } from '../../base/collections';
import { equal } from '../../base/json';
import { isWithin, overlaps, topOf } from '../../base/paths';
import type { DanglingName, Hold, Mention } from '../../model/names';
import type { Block, BlockId, Origin } from '../../model/stack';
import type { Records } from '../records';
import { danglingNameOf } from './dangling';
import { HANDLE_ATTRIBUTES, spelt, type Directory } from './directory';
import { resolve, slotOf, type Match } from './resolve';
import { forEachString, nameAt, quote, type Subject } from './subjects';

export interface Directories {
  past: Directory;
  /** Built when first needed, since many plans write no new string. */
  future: () => Directory;
}

/** Numbers and address ranges name nothing. */
const NUMERIC = /^[\d./]+$/;
const linkedBlocks = perObject((block: Block) => new Set(block.links.map(({ to }) => to)));

/** The planned strings that name a resource without referring to it, and those that name none but look as if they should. */
export function findMentions(
  records: Records,
  subjects: Subject[],
  { past, future }: Directories,
  holds: Hold[],
): { mentions: Mention[]; dangling: DanglingName[] } {
  const holdsOf = groupBy(holds, ({ holder }) => holder);
  const mentions: Mention[] = [];
  const dangling: DanglingName[] = [];

  const hasNewNames = subjects.some(hasNewName);

  for (const holder of subjects) {
    const { naming, instance } = holder;
    const changes = instance.action !== 'no-op';
    const held = holdsOf.get(holder.id) ?? [];
    const hasBareHolds = held.some(({ bare }) => bare);
    if (!holder.after || !naming.defined || naming.traits.local || !(changes || hasBareHolds)) continue;
    const linked = linkedBlocks(at(records.blocks, instance.block));

    const visit = (text: string, argument: string): void => {
      const slot = slotOf(naming, argument);
      if (slot.ignored || NUMERIC.test(text)) return;
      const current = resolve(future(), holder, slot, text);
      const matches = current.length > 0 ? current : resolve(past, holder, slot, text);
      if (matches.length === 0) {
        const reference =
          changes && isNewlyWritten(holder, argument) && danglingNameOf(future(), holder, argument, text);
        if (reference && (text.includes('/') || !readsResources(holder, argument))) {
          dangling.push({ ...reference, ...quote(holder, 'after', argument, text) });
        }
        return;
      }
      for (const { target, need } of meant(holder, matches)) {
        if (linked.has(target.instance.block) || readsBlock(records, holder, argument, target.instance.block)) continue;
        const spelling = spellingOf(target, text);
        mentions.push({
          holder: holder.id,
          argument,
          target: target.id,
          need,
          ...(current.length === 0 &&
            target.instance.action !== 'no-op' &&
            !keepsName(target, text) && { outdated: true }),
          ...(spelling && { spelling }),
          ...quote(holder, 'after', argument, text),
        });
      }
    };
    // An unchanged string can name only a newcomer or what it named before, and a reference is no mention.
    const isSettled = (argument: string): boolean =>
      !hasBareHolds &&
      !isNewlyWritten(holder, argument) &&
      (!(hasNewNames || held.some((hold) => isWithin(hold.argument, argument))) || readsResources(holder, argument));
    naming.arguments.forEach((argument) => {
      const value = holder.after?.[argument];
      if (value && !isSettled(argument)) forEachString(value, argument, visit);
    });
  }
  return { mentions, dangling };
}

function hasNewName({ before, after, naming, instance }: Subject): boolean {
  if (!after || instance.action === 'no-op' || !naming.managed) return false;
  return !before || nameAt(before, naming.name) !== (nameAt(after, naming.name) ?? nameAt(before, naming.name));
}

/** Of several namesakes, the one in the holder's own module is meant, or else one that is there already. */
function meant(holder: Subject, matches: Match[]): Match[] {
  const managed = matches.filter(({ target }) => target.naming.managed && target.after);
  const names = new Set(managed.map(({ target }) => nameAt(target.after, target.naming.name)));
  if (managed.length < 2 || names.size > 1) return managed;
  const neighbours = managed.filter(({ target }) => target.instance.moduleAddress === holder.instance.moduleAddress);
  const nearest = neighbours.length > 0 ? neighbours : managed;
  const settled = nearest.filter(({ target }) => target.instance.action === 'no-op');
  return settled.length > 0 ? settled : nearest;
}

/** A URL or an ARN that is made from the name is unknown in the plan, but comes back. */
function keepsName({ before, after, naming }: Subject, text: string): boolean {
  const name = nameAt(before, naming.name);
  return name !== undefined && text.endsWith(name) && (nameAt(after, naming.name) ?? name) === name;
}

function spellingOf({ before, after, naming }: Subject, text: string): string | undefined {
  const holding = (paths: (string | null)[], value: string): string | null | undefined =>
    paths.find((path) => nameAt(after, path) === value || nameAt(before, path) === value);
  const whole = holding([naming.name, ...HANDLE_ATTRIBUTES], text);
  if (whole) return `{${whole}}`;
  if (text.startsWith('arn:')) return text.endsWith(nameAt(after, naming.name) ?? '*') ? '{arn}' : undefined;
  const listed = naming.traits.spellings?.find((template) => spelt(template, after) === text);
  if (listed) return listed;
  const pieces = text.split(/(:\/\/|\/)/).map((piece, place) => (place % 2 ? piece : holding(naming.arguments, piece)));
  return pieces.every(Boolean) ? pieces.map((piece, place) => (place % 2 ? piece : `{${piece}}`)).join('') : undefined;
}

function readsBlock(records: Records, { instance }: Subject, argument: string, block: BlockId): boolean {
  const isInBlock = ({ group }: Origin): boolean =>
    records.instances[at(records.groups, group)[0] ?? -1]?.block === block;
  return instance.arguments.some(({ path, origins }) => overlaps(path, argument) && origins.some(isInBlock));
}

/** A string that the existing object has already has been accepted by the service. */
function isNewlyWritten({ before, after }: Subject, argument: string): boolean {
  const name = topOf(argument);
  return !before || !equal(before[name], after?.[name]);
}

function readsResources({ instance }: Subject, argument: string): boolean {
  return instance.arguments.some(({ path, origins }) => origins.length > 0 && overlaps(path, argument));
}
