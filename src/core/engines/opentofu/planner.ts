/** Plans a change as OpenTofu would. What the model's own plan says stands, and the change is planned on top of it. */
import { at, overlay, own, remember } from '../../base/collections';
import { overlaps } from '../../base/paths';
import { mergeEdits, type Change, type Edit } from '../../model/change';
import { blockOf, NO_OP, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { PlannedAction, PlannedInstance, PlannedPath, PlannedValue } from '../../model/plan';
import type { Block, BlockId, InstanceId, Origin } from '../../model/stack';
import { Assumptions } from '../assumptions';
import { ASSUMED, combine, KNOWN, type Confidence } from '../confidence';
import { createFirstTest } from '../create-first';
import { changeForces } from '../forcing';
import { namedOrigins } from '../plan-reasons';
import { propagate } from '../propagate';

/** The order of replacement that an experiment sets, by block. */
export type OrderFlags = Map<BlockId, Pick<Block, 'declaresCreateFirst' | 'deleteBeforeReplace'>>;

export function planChange(given: Model, change: Change, assumptions: Assumptions, flags?: OrderFlags): Model {
  const entries = new Planner(given, change, assumptions).plan();
  const edits = Array.from(
    change.instances.keys(),
    (id) => [id, mergeEdits(given.change.instances.get(id), change.instances.get(id))] as const,
  );
  const model: Model = {
    ...given,
    blocks: flags?.size
      ? given.blocks.map((block, id) => (flags.has(id) ? { ...block, ...flags.get(id) } : block))
      : given.blocks,
    change: { instances: overlay(given.change.instances, new Map(edits)) },
    planned: overlay(given.planned, entries),
    engineGraph: null,
  };
  const [was, is] = [createFirstTest(given, 'opentofu'), createFirstTest(model, 'opentofu')];
  for (const id of (flags?.size ? model.planned : entries).keys()) {
    const [entry, { block }] = [plannedOf(model, id), at(model.instances, id)];
    // Where the change makes no difference the plan's own order stands, whatever we inferred.
    if (entry.action === 'replace' && (entry.createFirst === undefined || was(block) !== is(block))) {
      entries.set(id, { ...entry, createFirst: is(block) });
    }
  }
  return model;
}

/** What the change does to a value, and how surely. A value that stays the same on a guess may yet change. */
interface Effect extends Confidence {
  planned: PlannedValue;
}

type Effects = Map<string, Effect>;

interface Replanned extends Confidence {
  /** Absent where the given action stands. */
  next?: Pick<PlannedInstance, 'action' | 'actionReason'>;
  /** It may really be replaced or read again, and then all that it computes is unknown. */
  mayBeRenewed?: boolean;
}

const UNAFFECTED: Effect = { planned: 'same', ...KNOWN };
/** No value can alter these. */
const SETTLED: PlannedAction[] = ['delete', 'forget', 'invoke', 'other'];
const ORDERED_REPLACEMENTS = { requested: 'replace_by_request', tainted: 'replace_because_tainted' };

/** An edit changes some attributes and makes others unknown, which changes their readers, and so on. */
class Planner {
  private readonly entries = new Map<InstanceId, PlannedInstance>();
  /** For each instance that the change has reached: its attributes, and under null the object as a whole. */
  private readonly effects = new Map<InstanceId, Map<string | null, Effect>>();
  private readonly origins = new Map<string, Effect>();
  /** For questions about what only might happen, which the reader need not be asked. */
  private readonly asides = new Assumptions({});

  constructor(
    private readonly model: Model,
    private readonly change: Change,
    private readonly assumptions: Assumptions,
  ) {}

  plan(): Map<InstanceId, PlannedInstance> {
    propagate(this.model, this.change.instances.keys(), (id) => (this.planInstance(id) ? [id] : []));
    return this.entries;
  }

  /** Says whether its readers may be affected. */
  private planInstance(id: InstanceId): boolean {
    const given = plannedOf(this.model, id);
    const edit = this.change.instances.get(id) ?? {};
    if (edit.presence === 'removed' || edit.presence === 'forgotten') {
      this.entries.set(id, { ...NO_OP, action: edit.presence === 'removed' ? 'delete' : 'forget' });
      return false;
    }
    if (SETTLED.includes(given.action)) return false;

    const [effects, ignoredEffects]: [Effects, Effects] = [new Map(), new Map()];
    for (const { path, origins, ignored } of at(this.model.instances, id).arguments) {
      if (given.arguments.has(path)) continue;
      const edited = edit.arguments?.get(path);
      const itself: Effect = {
        ...(edited?.guessed ? ASSUMED : KNOWN),
        planned: edited?.unknown ? 'unknown' : edit.presence || edited ? 'changed' : 'same',
      };
      const effect = strongest([itself, ...origins.map((origin) => this.effectOn(id, origin))]);
      if (isFelt(effect)) (ignored ? ignoredEffects : effects).set(path, effect);
    }
    const replanned =
      blockOf(this.model, id).kind === 'data' ? this.planRead(id, effects) : this.planResource(id, edit, effects);
    const { next, basis, guesses } = replanned;
    // A new object is built from the configuration, whatever is ignored.
    const unignored = Array.from(
      (next ?? given).action === 'replace' ? ignoredEffects : [],
      ([path, effect]): [string, Effect] => [path, { ...combine(effect, replanned), planned: effect.planned }],
    );
    if (!next && !effects.size && !unignored.length && basis === 'known') return false;

    const touched = plannedPaths(effects);
    const attributes = this.attributeEffects(id, replanned, new Map([...effects, ...unignored]));
    const isChanged = !!next || touched.length > 0;
    this.effects.set(
      id,
      new Map<string | null, Effect>(attributes).set(null, { planned: isChanged ? 'unknown' : 'same', basis, guesses }),
    );
    // The state after the apply shows what the given action did, and says nothing of another.
    const kept = Array.from(
      given.attributes,
      ([name, { planned, observed }]) => [name, { planned, observed: next ? undefined : observed }] as const,
    );
    this.entries.set(id, {
      ...given,
      ...(next && { ...next, observed: undefined }),
      ...(basis === 'assumed' && { guesses }),
      arguments: new Map([...given.arguments, ...touched]),
      attributes: new Map([...kept, ...plannedPaths(attributes)]),
    });
    return true;
  }

  private planRead(id: InstanceId, effects: Effects): Replanned {
    if (plannedOf(this.model, id).action !== 'no-op') return KNOWN;
    // Only a managed resource's pending change defers a read.
    const named = namedOrigins(at(this.model.instances, id))
      .filter(({ group }) => at(this.model.groups, group).some((one) => blockOf(this.model, one).kind === 'resource'))
      .map(({ group, inferred }) => this.effectOn(id, { group, inferred, attribute: null }));
    const { planned, basis, guesses } = strongest([...effects.values(), ...named, this.unseenEffect(id)]);
    return {
      basis,
      guesses,
      next: planned === 'unknown' ? { action: 'read' } : undefined,
      mayBeRenewed: basis === 'assumed',
    };
  }

  private planResource(id: InstanceId, { presence, replace, triggered }: Edit, effects: Effects): Replanned {
    const { model } = this;
    const { action } = plannedOf(model, id);
    const replacing = (actionReason: string, { basis, guesses } = KNOWN): Replanned => ({
      next: { action: 'replace', actionReason },
      basis,
      guesses,
    });
    if (action === 'create') return KNOWN;
    if (presence) return { next: { action: 'create' }, ...KNOWN };
    if (replace) return replacing(ORDERED_REPLACEMENTS[replace]);
    if (action === 'replace') return KNOWN;
    if (triggered) return replacing('replace_by_triggers');
    const trigger = strongest(at(model.instances, id).triggers.map((origin) => this.effectOn(id, origin, true)));
    if (trigger.planned !== 'same') return replacing('replace_by_triggers', trigger);

    const forcing = strongest([
      ...Array.from(effects, ([path, effect]): Effect => {
        const answer = changeForces(model, effect.planned === 'same' ? this.asides : this.assumptions, id, path);
        if (answer.forces)
          return {
            ...combine(effect, effect.planned === 'same' ? KNOWN : answer),
            planned: effect.planned === 'same' ? 'same' : 'changed',
          };
        return answer.basis === 'known'
          ? UNAFFECTED
          : { ...(effect.planned === 'same' ? effect : answer), planned: 'same' };
      }),
      trigger,
      this.unseenEffect(id),
    ]);
    if (forcing.planned !== 'same') return replacing('replace_because_cannot_update', forcing);
    const updating = action === 'no-op' ? strongest([...effects.values()]) : UNAFFECTED;
    const next = updating.planned === 'same' ? undefined : ({ action: 'update' } as const);
    return { next, ...combine(updating, forcing), mayBeRenewed: forcing.basis === 'assumed' };
  }

  /** What it may read, or be triggered by, without the files showing it. */
  private unseenEffect(id: InstanceId): Effect {
    const { mayRead = [], orderedAfter } = at(this.model.instances, id);
    const groups = [...mayRead, ...orderedAfter.flatMap(({ group, inferred }) => (inferred ? group : []))];
    return groups.some((group) => isFelt(this.effectOn(id, { group, attribute: null })))
      ? { ...ASSUMED, planned: 'same' }
      : UNAFFECTED;
  }

  private attributeEffects(id: InstanceId, replanned: Replanned, effects: Effects): Effects {
    const given = plannedOf(this.model, id);
    const { action } = replanned.next ?? given;
    const facts = own(this.model.catalog, blockOf(this.model, id).type);
    const effectAs = (planned: PlannedValue, doubt: Confidence = replanned): Effect => ({
      planned,
      basis: doubt.basis,
      guesses: doubt.guesses,
    });
    const follow = (path: string): Effect =>
      strongest([...effects].flatMap(([argument, effect]) => (overlaps(argument, path) ? effect : [])));
    const computed = (name: string): Effect => {
      const unsure = replanned.mayBeRenewed ? effectAs('same') : UNAFFECTED;
      // A data source that is still read while planning has its new result at once.
      const isRebuilt = own(facts?.derivedFrom, name)?.some((path) => follow(path).planned !== 'same');
      if (action === 'no-op') {
        if (isRebuilt === false || !plannedPaths(effects).length) return unsure;
        return effectAs('changed', isRebuilt ? replanned : combine(replanned, ASSUMED));
      }
      const isListed = facts?.changesOnUpdate?.includes(name) || facts?.unknownOnUpdate?.includes(name);
      return action !== 'update' || isRebuilt || isListed ? effectAs('unknown') : unsure;
    };
    const found: Effects = new Map();
    for (const [name, { configured, inferred }] of Object.entries(at(this.model.instances, id).attributes)) {
      let effect = configured
        ? strongest([follow(name), action === 'create' ? effectAs('changed') : UNAFFECTED])
        : computed(name);
      if (inferred && (!configured || effect.planned === 'same') && isFelt(computed(name)))
        effect = effectAs(effect.planned, combine(effect, ASSUMED));
      if (isFelt(effect) && !given.attributes.has(name)) found.set(name, effect);
    }
    return found;
  }

  /** What this change does to a value of `reader` through one of its origins. Creating an instance fires no trigger. */
  private effectOn(reader: InstanceId, { group, attribute, bearing, inferred }: Origin, isTrigger = false): Effect {
    const effect = remember(this.origins, `${group} ${attribute} ${isTrigger}`, () => {
      const members = at(this.model.groups, group).filter((id) => !isTrigger || at(this.model.instances, id).existed);
      return strongest(members.map((id) => this.effects.get(id)?.get(attribute) ?? UNAFFECTED));
    });
    if (!isFelt(effect) || (bearing === 'obscures' && effect.planned === 'changed')) return UNAFFECTED;
    // Only the sources show that an unknown certainly gets through.
    const isSure =
      !inferred &&
      (!bearing ||
        (bearing !== 'ambiguous' &&
          effect.planned === 'unknown' &&
          blockOf(this.model, reader).definedBy === 'sources'));
    return isSure ? effect : { planned: effect.planned, ...combine(effect, ASSUMED) };
  }
}

function isFelt({ planned, basis }: Effect): boolean {
  return planned !== 'same' || basis === 'assumed';
}

function plannedPaths(effects: Effects): [string, PlannedPath][] {
  return [...effects].flatMap(([path, { planned }]) => (planned === 'same' ? [] : [[path, { planned }]]));
}

/** Unknown if any is, else changed if any is, as surely as the surest. It stays the same only as surely as all do. */
function strongest(effects: Effect[]): Effect {
  const rank = ({ planned, basis }: Effect): number =>
    planned === 'same' ? Number(basis === 'assumed') : (planned === 'unknown' ? 4 : 2) + Number(basis !== 'assumed');
  return effects.reduce((best, effect) => (rank(effect) > rank(best) ? effect : best), UNAFFECTED);
}
