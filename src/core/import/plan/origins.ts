/** Settles which instances and attributes an argument reads, using old values where references fall short. */
import { at, groupBy, rememberPair, unique, type PairCache } from '../../base/collections';
import { isMarkedAt, isObject, stringsIn, valueAt, type Value } from '../../base/json';
import { isWithin } from '../../base/paths';
import type { BlockId, GroupId, Origin } from '../../model/stack';
import type { Draft, Scope } from '../draft';
import type { InstanceRecord } from '../records';
import type { HiddenLinks } from './hidden-links';
import type { HiddenLocal, Lead, Trace } from './leads';
import type { Readable } from './readable';
import { isDigest, type Candidate, type Match, type ValueMatcher } from './value-matcher';

/** What the plan shows of the place that is read into. */
export interface Place {
  old: Value;
  unknown: boolean;
  unchanged: boolean;
  /** Collects what may be read there, though no old value shows it. */
  mayRead: Set<GroupId>;
}

interface Possibility extends Candidate {
  via: readonly BlockId[];
  /** Absent when only a stored dependency suggests it. */
  lead: Lead | undefined;
  /** Then, how far-fetched it is. */
  remoteness: number;
}

/** What each further hidden local on the way adds to a match's rank. */
const FURTHER_LOCAL = 2e6;

const isNew = ({ action }: InstanceRecord): boolean => action === 'create';
const isChanging = ({ action }: InstanceRecord): boolean => action !== 'no-op';
const isRemoved = ({ action, deposed }: InstanceRecord): boolean => action === 'delete' && !deposed;

const weightOf = ({ bearing, inferred }: Origin): number =>
  (bearing === 'obscures' ? 2 : bearing === 'selects' ? 4 : 6) - (inferred ? 1 : 0);

/** Leaves out an origin where a weightier one reads the same attribute of the same instances. */
function strongest(origins: Origin[]): Origin[] {
  if (origins.length < 2 || origins.every((origin) => weightOf(origin) === weightOf(at(origins, 0)))) return origins;
  const byGroup = groupBy(origins, ({ group }) => group);
  return origins.filter(
    (origin) =>
      !byGroup
        .get(origin.group)
        ?.some(
          (other) =>
            weightOf(other) > weightOf(origin) &&
            (other.attribute === origin.attribute ||
              (!!origin.attribute && !!other.attribute && isWithin(other.attribute, origin.attribute))),
        ),
  );
}

function isMadeOf(texts: string[], matches: Match<Possibility>[]): boolean {
  const values = new Set(matches.map(({ holders }) => holders.value));
  return texts.every((text) => values.has(text));
}

export class OriginFinder {
  private readonly attributes: PairCache<BlockId, string, string | null> = new Map();
  private readonly unknowns: PairCache<string, GroupId, boolean> = new Map();

  constructor(
    private readonly draft: Draft,
    private readonly matcher: ValueMatcher,
    private readonly hidden: HiddenLinks,
  ) {}

  /** What a lead reads, taken at its word. */
  originOf({ group, path, via, likely, bearing, trust }: Lead): Origin {
    const origin: Origin = {
      group: likely === undefined ? group : this.draft.groupOf([likely]),
      attribute: this.attributeOf(group, path),
    };
    if (via.length) origin.via = [...via];
    if (bearing) origin.bearing = bearing;
    if (trust === 'guessed') origin.inferred = true;
    return origin;
  }

  settle(trace: Trace, place: Place): Origin[] {
    return strongest(this.allOrigins(trace, place));
  }

  private allOrigins(trace: Trace, place: Place): Origin[] {
    const mayHide = trace.hidden.some(({ local }) => this.hidden.behind.get(local)?.length);
    const doubtful = mayHide || trace.leads.some((lead) => this.isDoubtful(lead));
    if (!doubtful && !this.mayBeUnread(trace, place)) return trace.leads.map((lead) => this.originOf(lead));

    const possibilities = trace.leads.map((lead): Possibility => {
      const { group, path, via } = lead;
      return { group, attribute: this.attributeOf(group, path), via, lead, remoteness: 0 };
    });
    for (const { local, scope, via } of trace.hidden)
      this.addPossibilities(possibilities, this.hidden.behind.get(local) ?? [], scope, via);
    const texts = stringsIn(place.old).filter(Boolean);
    // A plain word that turns up behind several locals was more likely given to both resources.
    const isChance = ({ candidate, holders }: Match<Possibility>): boolean =>
      place.unchanged && candidate.remoteness >= FURTHER_LOCAL && !/\d/.test(holders.value);
    const found = this.match(texts, possibilities).filter((match) => !isChance(match));
    const matches = groupBy(found, ({ candidate }) => candidate.lead);
    const isWhollyShown = place.unchanged && found.length > 0 && isMadeOf(texts, found);
    const origins = (matches.get(undefined) ?? []).map((match) => this.matchedOrigin(match));
    const passedOver: Lead[] = [];
    for (const lead of trace.leads) {
      const own = matches.get(lead);
      if (own && this.isDoubtful(lead)) origins.push(...this.narrowed(lead, own, place));
      else if (lead.trust === 'loose') passedOver.push(lead);
      // The rest of a value that is wholly accounted for is a condition, or a branch that is not taken.
      else if (!own && lead.trust === 'named' && isWhollyShown)
        origins.push(this.originOf({ ...lead, bearing: 'selects' }));
      else origins.push(this.originOf(lead));
    }
    // A function can hide where a text came from, and two resources can hold the same one.
    for (const { lead, group } of texts.length && place.unchanged ? possibilities : [])
      if (!lead || lead.trust === 'loose') place.mayRead.add(group);

    // An unknown value must come from somewhere, even if no old value shows where.
    const explained = place.unknown ? origins.some((origin) => this.mayBeUnknown(origin)) : origins.length > 0;
    if (explained || (place.unchanged && !texts.some(isDigest))) return origins;
    const guessed = passedOver.map((lead) => this.originOf(lead));
    if (place.unknown) guessed.push(...trace.hidden.flatMap((local) => this.changingBehind(local)));
    const kept = guessed.filter((origin) => !place.unknown || this.mayBeUnknown(origin));
    return [...origins, ...kept.map((origin): Origin => ({ ...origin, inferred: true }))];
  }

  /** Origins among some blocks, found by value alone. */
  findByValue(texts: readonly string[], blocks: readonly (BlockId | Readable)[], scope: Scope): Origin[] {
    if (!texts.length) return [];
    const possibilities: Possibility[] = [];
    const readable = blocks.map((block) =>
      typeof block === 'number' ? { block, attribute: null, distance: 0 } : block,
    );
    this.addPossibilities(possibilities, readable, scope, []);
    return this.match(texts, possibilities).map((match) => this.matchedOrigin(match));
  }

  /** The instances of these blocks that the plan changes, with no attribute. */
  changingIn(blocks: readonly BlockId[], scope: Scope, via?: readonly BlockId[]): Origin[] {
    return blocks.flatMap((block): Origin[] => {
      const all = this.draft.nearestKept(block, scope);
      const group = all === null ? null : this.draft.subgroup(this.draft.members(all), isChanging);
      return group === null ? [] : [{ group, attribute: null, via: via && [...via], inferred: true }];
    });
  }

  /** Whether an old value holds the value of an instance that leaves one of the blocks that these origins read. */
  readsRemovedSibling(old: Value, origins: readonly Origin[]): boolean {
    const { draft } = this;
    const removed: Candidate[] = [];
    for (const { group, attribute } of origins) {
      const siblings = draft.subgroup(draft.blockOf(draft.firstOf(group)).instances, isRemoved);
      if (siblings !== null && attribute !== null) removed.push({ group: siblings, attribute });
    }
    const isOfRemoved = ({ candidate }: Match<Candidate>): boolean => removed.includes(candidate);
    return (
      removed.length > 0 &&
      this.matcher
        .match(stringsIn(old), [...origins, ...removed], (match) => Number(isOfRemoved(match)))
        .some(isOfRemoved)
    );
  }

  mayBeUnknown({ group, attribute }: Origin): boolean {
    const { draft } = this;
    const members = draft.members(group);
    if (attribute === null) return draft.subgroup(members, isChanging) !== null;
    return rememberPair(this.unknowns, attribute, group, () =>
      members.some((id) => isMarkedAt(draft.valuesOf(id).unknown, attribute)),
    );
  }

  /** Plan JSON lists the references of a condition and of both its branches alike. */
  private mayBeUnread({ leads }: Trace, { unchanged }: Place): boolean {
    return unchanged && leads.length > 1 && leads.some(({ trust }) => trust === 'named');
  }

  private isDoubtful({ trust, bearing, group, path }: Lead): boolean {
    // An old value shows only what it was made from.
    if (trust === 'evaluated' || (bearing && trust !== 'loose')) return false;
    return trust !== 'named' || this.draft.members(group).length > 1 || this.attributeOf(group, path) === null;
  }

  /** A `depends_on` target is no value, unless nothing else can be. */
  private changingBehind({ local, scope, via }: HiddenLocal): Origin[] {
    const { hidden } = this;
    const readable = unique((hidden.behind.get(local) ?? []).map(({ block }) => block));
    const named = hidden.namedByDependsOn.get(local);
    const nearest = (blocks: BlockId[]): Origin[] => this.changingIn(hidden.nearestOf(blocks), scope, via);
    const likely = nearest(readable.filter((block) => !named?.has(block)));
    return likely.length || !named?.size ? likely : nearest(readable);
  }

  private addPossibilities(
    into: Possibility[],
    readable: readonly Readable[],
    scope: Scope,
    via: readonly BlockId[],
  ): void {
    for (const { block, attribute, distance } of readable) {
      const group = this.draft.nearestKept(block, scope);
      const isOutside = this.draft.block(block).module !== scope.call;
      if (group !== null)
        into.push({
          group,
          attribute,
          via,
          lead: undefined,
          remoteness: distance * FURTHER_LOCAL + (isOutside ? 1e5 : 0),
        });
    }
  }

  /**
   * Between equal values: what is named outright, then what the fewest locals hide, then a computed attribute, then the
   * module's own resource, then the one furthest upstream.
   */
  private match(texts: readonly string[], possibilities: Possibility[]): Match<Possibility>[] {
    return this.matcher.match(texts, possibilities, ({ candidate: { lead, group, remoteness }, holders }) => {
      const depth = this.draft.storedDependenciesOf(this.draft.firstOf(group)).length;
      const isNamed = lead && !lead.bearing && (lead.trust === 'named' || lead.trust === 'evaluated');
      return (isNamed ? 0 : lead ? 1e9 : 2e9) + remoteness + (holders.computed ? 0 : 1e6) + depth;
    });
  }

  private matchedOrigin({ candidate: { via, lead }, holders }: Match<Possibility>): Origin {
    const origin: Origin = { group: this.matcher.groupOf(holders, lead?.likely), attribute: holders.attribute };
    if (via.length) origin.via = [...via];
    if (!lead) origin.inferred = true;
    return origin;
  }

  /** The members of a lead that the old value shows to be read, and those too new for it to show. */
  private narrowed(lead: Lead, found: Match<Possibility>[], place: Place): Origin[] {
    const { draft } = this;
    const origins = [...groupBy(found, ({ holders }) => holders.attribute).values()].map((same) => {
      // Only a plan in which the two differ shows which of them is read.
      const isAmbiguous = place.unchanged && at(same, 0).holders.isAlsoWritten;
      const each = same.map((match): Origin => ({
        ...this.matchedOrigin(match),
        ...(isAmbiguous && { bearing: 'ambiguous' }),
      }));
      const members = each.length > 1 ? each.flatMap(({ group }) => draft.members(group)) : null;
      return members ? { ...at(each, 0), group: draft.groupOf(members.toSorted((a, b) => a - b)) } : at(each, 0);
    });
    if (place.unchanged) return origins;
    if (lead.likely !== undefined) {
      const readsOwnKey = origins.some(({ group }) => draft.members(group).includes(lead.likely ?? -1));
      // The old value of a changing argument may be from before an index shift.
      return readsOwnKey ? origins : [{ ...this.originOf(lead), attribute: at(origins, 0).attribute }];
    }
    const added = draft.subgroup(draft.members(lead.group), isNew);
    return added === null ? origins : [...origins, { ...at(origins, 0), group: added }];
  }

  /** As much of the path as names something in the object. */
  private attributeOf(group: GroupId, path: readonly string[]): string | null {
    if (!path.length) return null;
    const first = this.draft.firstOf(group);
    return rememberPair(this.attributes, this.draft.instance(first).block, path.join(), () => {
      const { before, after, unknown } = this.draft.valuesOf(first);
      for (let length = path.length; length > 0; length--) {
        const attribute = path.slice(0, length).join('.');
        if ([before, after, unknown].some((side) => valueAt(side, attribute) !== undefined)) return attribute;
      }
      return isObject(before) || isObject(after) ? null : at(path, 0);
    });
  }
}
