/** Settles which instances and attributes an argument reads, using old values where references fall short. */
import { at, groupBy, remember } from '../../base/collections';
import { isMarkedAt, isObject, valueAt } from '../../base/json';
import type { BlockId, GroupId, InstanceId, Origin } from '../../model/stack';
import type { Draft, Scope } from '../draft';
import type { HiddenLinks } from './hidden-links';
import type { Lead, Trace, Tracer } from './trace';
import type { Candidate, Match, ValueMatcher } from './value-matcher';

/** What the plan shows of the place that is read into. */
export interface Place {
  oldTexts: string[];
  unknown: boolean;
  unchanged: boolean;
}

interface Possibility extends Candidate {
  via: BlockId[];
  lead?: Lead;
}

export class OriginFinder {
  private readonly attributes = new Map<string, string | null>();
  private readonly leaving = new Map<BlockId, GroupId | null>();
  private readonly changing = new Map<string, GroupId | null>();

  constructor(
    private readonly draft: Draft,
    private readonly tracer: Tracer,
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

    const visible = trace.leads.map((lead): Possibility => ({
      ...lead,
      attribute: this.attributeOf(lead.group, lead.path),
      lead,
    }));
    const behindLocals = trace.hidden.flatMap(({ local, scope, via }) =>
      this.possibilitiesIn(this.hidden.behindLocals.get(local) ?? [], scope, via),
    );
    const matches = groupBy(
      this.match(place.oldTexts, [...visible, ...behindLocals]),
      ({ candidate }) => candidate.lead,
    );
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
    if (place.unknown) guessed.push(...this.changingBehindLocals(trace));
    const kept = guessed.filter((origin) => !place.unknown || this.mayBeUnknown(origin));
    return [...origins, ...kept.map((origin): Origin => ({ ...origin, inferred: true }))];
  }

  /** Origins among some blocks, found by value alone. */
  findByValue(texts: readonly string[], blocks: readonly BlockId[], scope: Scope): Origin[] {
    return this.match(texts, this.possibilitiesIn(blocks, scope, [])).map((match) => this.matchedOrigin(match));
  }

  /** The instances of these blocks that the plan changes, with no attribute. */
  changingIn(blocks: readonly BlockId[], scope: Scope, via?: BlockId[]): Origin[] {
    return blocks.flatMap((block): Origin[] => {
      const all = this.tracer.keptOf(this.draft.nearest(block, scope));
      const group =
        all === null ? null : this.subgroup(all, 'changing', (id) => this.draft.instance(id).action !== 'no-op');
      return group === null ? [] : [{ group, attribute: null, via, inferred: true }];
    });
  }

  /** Whether old text holds the value of an instance that leaves one of the blocks that these origins read. */
  readsRemovedSibling(texts: readonly string[], origins: readonly Origin[]): boolean {
    const { draft } = this;
    const removed = origins.flatMap(({ group, attribute }): Candidate[] => {
      const { block } = draft.instance(at(draft.members(group), 0));
      const leaving = remember(this.leaving, block, () => {
        const members = draft
          .block(block)
          .instances.filter((id) => draft.instance(id).action === 'delete' && !draft.instance(id).deposed);
        return members.length ? draft.groupOf(members) : null;
      });
      return leaving === null || attribute === null ? [] : [{ group: leaving, attribute }];
    });
    const isRemoved = ({ candidate }: Match<Candidate>): boolean => removed.includes(candidate);
    return (
      removed.length > 0 &&
      this.matcher.match(texts, [...origins, ...removed], (match) => Number(isRemoved(match))).some(isRemoved)
    );
  }

  mayBeUnknown({ group, attribute }: Origin): boolean {
    const isUnknown = (id: InstanceId): boolean => {
      if (attribute !== null) return isMarkedAt(at(this.draft.values, id).unknown, attribute);
      return this.draft.instance(id).action !== 'no-op';
    };
    const members = this.draft.members(group);
    return members.length === 1
      ? members.some(isUnknown)
      : this.subgroup(group, `unknown ${attribute}`, isUnknown) !== null;
  }

  private isDoubtful(lead: Lead): boolean {
    return (
      !!lead.loose || this.draft.members(lead.group).length > 1 || this.attributeOf(lead.group, lead.path) === null
    );
  }

  private changingBehindLocals({ hidden }: Trace): Origin[] {
    return hidden.flatMap(({ local, scope, via }) =>
      this.changingIn(
        this.draft.block(local).links.map(({ to }) => to),
        scope,
        via,
      ),
    );
  }

  private possibilitiesIn(blocks: readonly BlockId[], scope: Scope, via: BlockId[]): Possibility[] {
    return blocks.flatMap((block) => {
      const group = this.tracer.keptOf(this.draft.nearest(block, scope));
      return group === null ? [] : [{ group, attribute: null, via }];
    });
  }

  /** Between equal values: what is named outright, then a computed attribute, then the resource furthest upstream. */
  private match(texts: readonly string[], possibilities: Possibility[]): Match<Possibility>[] {
    return this.matcher.match(texts, possibilities, ({ candidate: { lead, group }, holders }) => {
      const depth = this.draft.storedDependenciesOf(at(this.draft.members(group), 0)).length;
      return (!lead ? 2e7 : lead.loose ? 1e7 : 0) + (holders.computed ? 0 : 1e6) + depth;
    });
  }

  private matchedOrigin({ candidate: { via, lead }, holders }: Match<Possibility>): Origin {
    const likely = lead?.likely !== undefined && holders.instances.has(lead.likely) ? lead.likely : undefined;
    const group = likely === undefined ? this.matcher.groupOf(holders) : this.draft.groupOf([likely]);
    const origin: Origin = { group, attribute: holders.attribute };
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
    const added = this.subgroup(lead.group, 'new', (id) => draft.instance(id).action === 'create');
    return added === null ? origins : [...origins, { ...at(origins, 0), group: added }];
  }

  private subgroup(group: GroupId, name: string, belongs: (id: InstanceId) => boolean): GroupId | null {
    return remember(this.changing, `${group} ${name}`, () => {
      const members = this.draft.members(group).filter(belongs);
      return members.length ? this.draft.groupOf(members) : null;
    });
  }

  /** As much of the path as names something in the object. */
  private attributeOf(group: GroupId, path: string[]): string | null {
    if (!path.length) return null;
    const first = at(this.draft.members(group), 0);
    return remember(this.attributes, `${this.draft.instance(first).block} ${path}`, () => {
      const { before, after, unknown } = at(this.draft.values, first);
      for (let length = path.length; length > 0; length--) {
        const attribute = path.slice(0, length).join('.');
        if ([before, after, unknown].some((side) => valueAt(side, attribute) !== undefined)) return attribute;
      }
      return isObject(before) || isObject(after) ? null : at(path, 0);
    });
  }
}
