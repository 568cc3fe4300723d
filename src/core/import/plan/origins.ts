/** Settles which instances and attributes an argument reads, using old values where references fall short. */
import { at, groupBy, rememberPair, type PairCache } from '../../base/collections';
import { isMarkedAt, isObject, stringsIn, valueAt, type Value } from '../../base/json';
import type { BlockId, GroupId, Origin } from '../../model/stack';
import type { Draft, Scope } from '../draft';
import type { InstanceRecord } from '../records';
import type { HiddenLinks } from './hidden-links';
import type { HiddenLocal, Lead, Trace } from './trace';
import type { Candidate, Match, ValueMatcher } from './value-matcher';

/** What the plan shows of the place that is read into. */
export interface Place {
  old: Value;
  unknown: boolean;
  unchanged: boolean;
}

interface Possibility extends Candidate {
  via: BlockId[];
  /** Absent when only a stored dependency suggests it. */
  lead: Lead | undefined;
}

const isNew = ({ action }: InstanceRecord): boolean => action === 'create';
const isChanging = ({ action }: InstanceRecord): boolean => action !== 'no-op';
const isRemoved = ({ action, deposed }: InstanceRecord): boolean => action === 'delete' && !deposed;

export class OriginFinder {
  private readonly attributes: PairCache<BlockId, string, string | null> = new Map();
  private readonly unknowns: PairCache<string, GroupId, boolean> = new Map();

  constructor(
    private readonly draft: Draft,
    private readonly matcher: ValueMatcher,
    private readonly hidden: HiddenLinks,
  ) {}

  /** What a lead reads, taken at its word. */
  originOf({ group, path, via, likely }: Lead): Origin {
    const origin: Origin = {
      group: likely === undefined ? group : this.draft.groupOf([likely]),
      attribute: this.attributeOf(group, path),
    };
    if (via.length) origin.via = via;
    return origin;
  }

  settle(trace: Trace, place: Place): Origin[] {
    const mayHide = trace.hidden.some(({ local }) => this.hidden.behindLocals.get(local)?.length);
    const doubtful = mayHide || trace.leads.some((lead) => this.isDoubtful(lead));
    if (!doubtful) return trace.leads.map((lead) => this.originOf(lead));

    const possibilities = trace.leads.map((lead): Possibility => {
      const { group, path, via } = lead;
      return { group, attribute: this.attributeOf(group, path), via, lead };
    });
    for (const { local, scope, via } of trace.hidden)
      this.addPossibilities(possibilities, this.hidden.behindLocals.get(local) ?? [], scope, via);
    const matches = groupBy(this.match(stringsIn(place.old), possibilities), ({ candidate }) => candidate.lead);
    const origins = (matches.get(undefined) ?? []).map((match) => this.matchedOrigin(match));
    const passedOver: Lead[] = [];
    for (const lead of trace.leads) {
      const found = matches.get(lead);
      if (found && this.isDoubtful(lead)) origins.push(...this.narrowed(lead, found, place));
      else if (lead.loose) passedOver.push(lead);
      else origins.push(this.originOf(lead));
    }

    // An unknown value must come from somewhere, even if no old value shows where.
    const explained = place.unknown ? origins.some((origin) => this.mayBeUnknown(origin)) : origins.length > 0;
    if (explained) return origins;
    const guessed = passedOver.map((lead) => this.originOf(lead));
    if (place.unknown) guessed.push(...trace.hidden.flatMap((local) => this.changingBehind(local)));
    const kept = guessed.filter((origin) => !place.unknown || this.mayBeUnknown(origin));
    return [...origins, ...kept.map((origin): Origin => ({ ...origin, inferred: true }))];
  }

  /** Origins among some blocks, found by value alone. */
  findByValue(texts: readonly string[], blocks: readonly BlockId[], scope: Scope): Origin[] {
    if (!texts.length) return [];
    const possibilities: Possibility[] = [];
    this.addPossibilities(possibilities, blocks, scope, []);
    return this.match(texts, possibilities).map((match) => this.matchedOrigin(match));
  }

  /** The instances of these blocks that the plan changes, with no attribute. */
  changingIn(blocks: readonly BlockId[], scope: Scope, via?: BlockId[]): Origin[] {
    return blocks.flatMap((block): Origin[] => {
      const all = this.draft.nearestKept(block, scope);
      const group = all === null ? null : this.draft.subgroup(this.draft.members(all), isChanging);
      return group === null ? [] : [{ group, attribute: null, via, inferred: true }];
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

  private isDoubtful(lead: Lead): boolean {
    return lead.loose || this.draft.members(lead.group).length > 1 || this.attributeOf(lead.group, lead.path) === null;
  }

  /** A `depends_on` target is no value, unless nothing else can be. */
  private changingBehind({ local, scope, via }: HiddenLocal): Origin[] {
    const { hidden } = this;
    const readable = hidden.behindLocals.get(local) ?? [];
    const named = hidden.namedByDependsOn.get(local);
    const nearest = (blocks: BlockId[]): Origin[] => this.changingIn(hidden.nearestOf(blocks), scope, via);
    const likely = nearest(readable.filter((block) => !named?.has(block)));
    return likely.length || !named?.size ? likely : nearest(readable);
  }

  private addPossibilities(into: Possibility[], blocks: readonly BlockId[], scope: Scope, via: BlockId[]): void {
    for (const block of blocks) {
      const group = this.draft.nearestKept(block, scope);
      if (group !== null) into.push({ group, attribute: null, via, lead: undefined });
    }
  }

  /** Between equal values: what is named outright, then a computed attribute, then the resource furthest upstream. */
  private match(texts: readonly string[], possibilities: Possibility[]): Match<Possibility>[] {
    return this.matcher.match(texts, possibilities, ({ candidate: { lead, group }, holders }) => {
      const depth = this.draft.storedDependenciesOf(this.draft.firstOf(group)).length;
      return (!lead ? 2e7 : lead.loose ? 1e7 : 0) + (holders.computed ? 0 : 1e6) + depth;
    });
  }

  private matchedOrigin({ candidate: { via, lead }, holders }: Match<Possibility>): Origin {
    const origin: Origin = { group: this.matcher.groupOf(holders, lead?.likely), attribute: holders.attribute };
    if (via.length) origin.via = via;
    if (!lead) origin.inferred = true;
    return origin;
  }

  /** The members of a lead that the old value shows to be read, and those too new for it to show. */
  private narrowed(lead: Lead, found: Match<Possibility>[], place: Place): Origin[] {
    const { draft } = this;
    const origins = [...groupBy(found, ({ holders }) => holders.attribute).values()].map((same) => {
      const each = same.map((match) => this.matchedOrigin(match));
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
  private attributeOf(group: GroupId, path: string[]): string | null {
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
