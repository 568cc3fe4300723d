/** Where a value may come from, before the old values narrow it down. */
import { at, groupBy, unique } from '../../base/collections';
import { joinRoutes } from '../../hcl/trail';
import type { BlockId, InstanceId, Origin } from '../../model/stack';
import type { Draft, Scope } from '../draft';

export interface Lead extends Pick<Origin, 'group' | 'bearing'> {
  /** Empty when the whole object is read, or when plan JSON lost the attribute. */
  path: readonly string[];
  via: readonly BlockId[];
  /** The member at the reader's own key, when plan JSON only suggests that it is the one. */
  likely?: InstanceId;
  /**
   * `evaluated` is taken at its word. `named` is in plan JSON, which may have lost the instance or the attribute.
   * `loose` is one of several things that plan JSON lumps together, and `guessed` is beyond the evaluator: these two
   * may not be read at all.
   */
  trust: 'evaluated' | 'named' | 'loose' | 'guessed';
}

/** A local that the plan hides, where the trail ends. */
export interface HiddenLocal {
  local: BlockId;
  scope: Scope;
  via: readonly BlockId[];
}

export interface Trace {
  leads: Lead[];
  hidden: HiddenLocal[];
  /** The root variables, and the locals and module arguments with a constant, that it is set from. */
  inputs: BlockId[];
}

export const NO_TRACE: Trace = { leads: [], hidden: [], inputs: [] };
/** Above this many, leads are merged by block. */
const MOST_SEPARATE_LEADS = 8;
/** More tell a reader nothing. */
const MOST_INPUTS = 12;

export function through(blocks: readonly BlockId[], trace: Trace): Trace {
  if (!trace.leads.length && !trace.hidden.length) return trace;
  return {
    leads: trace.leads.map((lead) => ({ ...lead, via: joinRoutes(blocks, lead.via) })),
    hidden: trace.hidden.map((local) => ({ ...local, via: joinRoutes(blocks, local.via) })),
    inputs: trace.inputs,
  };
}

export function loosen(trace: Trace): Trace {
  return { ...trace, leads: trace.leads.map((lead) => ({ ...lead, trust: 'loose' })) };
}

export function merge(all: Trace[]): Trace {
  const traces = all.length > 1 ? unique(all).filter((trace) => trace !== NO_TRACE) : all;
  if (traces.length <= 1) return traces[0] ?? NO_TRACE;
  const leads = new Map<string, Lead>();
  const hidden = new Map<string, HiddenLocal>();
  const inputs = new Set<BlockId>();
  for (const trace of traces) {
    for (const lead of trace.leads) leads.set(`${lead.group} ${lead.likely} ${kindOf(lead)}`, lead);
    for (const local of trace.hidden) hidden.set(`${local.local} ${local.scope.address}`, local);
    for (const input of trace.inputs) if (inputs.size < MOST_INPUTS) inputs.add(input);
  }
  return { leads: [...leads.values()], hidden: [...hidden.values()], inputs: [...inputs] };
}

function kindOf({ trust, bearing, path }: Lead): string {
  return `${trust} ${bearing} ${path}`;
}

/** One lead for like leads to the instances of one block, so that their many readers share one group. */
export function mergeByBlock(draft: Draft, trace: Trace): Trace {
  const isMany = trace.leads.length > MOST_SEPARATE_LEADS;
  if (trace.leads.length < 2) return trace;
  const alike = groupBy(trace.leads, (lead) => {
    const isSingle = draft.members(lead.group).length === 1;
    const { block, moduleAddress } = draft.instance(draft.firstOf(lead.group));
    if (isSingle && lead.trust === 'guessed') return `${block} ${kindOf(lead)}`;
    if (isMany) return `${block} ${kindOf(lead)}`;
    return isSingle && lead.trust === 'evaluated' ? `${block} ${moduleAddress} ${kindOf(lead)}` : lead;
  });
  const leads = Array.from(alike.values(), (same): Lead => {
    if (same.length === 1) return at(same, 0);
    const members = unique(same.flatMap(({ group }) => draft.members(group))).sort((a, b) => a - b);
    return { ...at(same, 0), group: draft.groupOf(members), likely: undefined };
  });
  if (!isMany) return { ...trace, leads };
  // Seen from above the module's instances, one hidden local stands for all of them.
  const hidden = Array.from(groupBy(trace.hidden, ({ local }) => local).values(), (same) => {
    const first = at(same, 0);
    return { ...first, scope: commonScope(first.scope, at(same, same.length - 1).scope) };
  });
  return { ...trace, leads, hidden };
}

function commonScope(one: Scope, other: Scope): Scope {
  return one === other || !one.parent || !other.parent ? one : commonScope(one.parent, other.parent);
}
