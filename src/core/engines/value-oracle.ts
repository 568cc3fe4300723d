/** Answers the one question that an apply needs of a value: does it differ from the old one? */
import { at, own, remember } from '../base/collections';
import { overlaps, topOf } from '../base/paths';
import { TERRAFORM_DATA } from '../catalog/built-in';
import { argumentEditOf, blockOf, plannedArgument, plannedAttribute, plannedOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { PlannedPath } from '../model/plan';
import type { Argument, Attribute, InstanceId, Origin } from '../model/stack';
import type { Assumptions } from './assumptions';
import { ASSUMED, combine, KNOWN, OBSERVED, type Confidence } from './confidence';
import { forcingFirst, type Action, type Decision, type Decisions, type Reason, type Source } from './decision';
import { plannedAction, plannedSource, readReason } from './plan-reasons';
import { ValueGuesser } from './value-guesses';

export interface ValueDiff {
  differs: boolean;
  confidence: Confidence;
  /** What it reads that differs, or else what the plan feared would. */
  source?: Source;
}

export interface OracleOptions {
  /** What the engine did to an instance; undefined while it has not decided. */
  decisionOf(id: InstanceId): Decision | undefined;
  /** The decisions of the run that the state after the apply shows, when that was another engine's. */
  witnessed?: Decisions;
  /** An argument that the engine itself gives a new value on replacement. */
  regenerates?(id: InstanceId, path: string): Confidence | null;
}

const SAME: ValueDiff = { differs: false, confidence: KNOWN };
const DIFFERS: ValueDiff = { differs: true, confidence: KNOWN };
const PROBABLY_DIFFERS: ValueDiff = { differs: true, confidence: ASSUMED };
/** Callers go in dependency order, so only a loop of inferred origins gets this deep. */
const DEEPEST = 400;

/** Differs if any does, as surely as the surest; the same only if all are. */
export function anyDiffers<T>(items: Iterable<T>, judge: (item: T) => ValueDiff): ValueDiff {
  let same = SAME;
  let guessed: ValueDiff | undefined;
  for (const item of items) {
    const diff = judge(item);
    if (diff.differs && diff.confidence.basis !== 'assumed') return diff;
    if (diff.differs) guessed ??= diff;
    else if (diff !== SAME)
      same = {
        differs: false,
        confidence: combine(same.confidence, diff.confidence),
        source: same.source ?? diff.source,
      };
  }
  return guessed ?? same;
}

function resting(diff: ValueDiff, confidence: Confidence): ValueDiff {
  return confidence.basis === 'known' ? diff : { ...diff, confidence: combine(diff.confidence, confidence) };
}

export class ValueOracle {
  private readonly argumentDiffs = new Map<Argument, ValueDiff>();
  private readonly groupDiffs = new Map<string, ValueDiff>();
  private readonly guesser: ValueGuesser;
  private readonly witness: ValueOracle | undefined;
  private depth = 0;

  constructor(
    private readonly model: Model,
    assumptions: Assumptions,
    private readonly options: OracleOptions,
  ) {
    const { witnessed } = options;
    this.guesser = new ValueGuesser(model, assumptions);
    this.witness = witnessed && new ValueOracle(model, assumptions, { decisionOf: (id) => witnessed.get(id) });
  }

  argument(id: InstanceId, argument: Argument): ValueDiff {
    const planned = plannedOf(this.model, id).arguments.get(argument.path);
    const edit = argumentEditOf(this.model, id, argument.path);
    if (planned ? planned.planned === 'changed' : edit) return edit?.guessed ? PROBABLY_DIFFERS : DIFFERS;
    const known = this.argumentDiffs.get(argument);
    if (known || this.depth >= DEEPEST) return known ?? { differs: !!planned, confidence: ASSUMED };
    this.depth++;
    const diff = planned
      ? this.unknownArgument(id, argument, planned)
      : anyDiffers(argument.origins, (origin) => this.origin(origin, true));
    this.depth--;
    this.argumentDiffs.set(argument, diff);
    return diff;
  }

  /** Says which of an instance's unknown values came back the same. */
  sparedReasons(id: InstanceId): Reason[] {
    const reasons = at(this.model.instances, id).arguments.flatMap((argument) => {
      const planned = plannedOf(this.model, id).arguments.get(argument.path);
      const { differs, source } = planned?.planned === 'unknown' ? this.argument(id, argument) : DIFFERS;
      return differs || !source ? [] : readReason(argument.path, !!planned?.forces, 'same', source);
    });
    return forcingFirst(reasons);
  }

  /** With `onlySurprises`, what the plan already shows as changing does not count: the reader stayed the same despite it. */
  origin(origin: Origin, onlySurprises = false): ValueDiff {
    const { group, attribute } = origin;
    const members = at(this.model.groups, group);
    const judge = (source: InstanceId): ValueDiff => {
      const isPlannedSame = this.isPlannedSame(source, attribute);
      if (onlySurprises && !isPlannedSame) return SAME;
      const { differs, confidence } = this.attribute(source, attribute);
      return { differs, confidence, source: differs || !isPlannedSame ? { source, attribute } : undefined };
    };
    const diff = remember(this.groupDiffs, `${group} ${attribute} ${onlySurprises}`, () => anyDiffers(members, judge));
    if (!diff.source) return diff;
    const source = { source: diff.source.source, attribute, origin };
    if (origin.bearing === 'obscures') return { ...SAME, source };
    const isGuessed = origin.inferred || (origin.bearing && diff.differs);
    return {
      differs: diff.differs,
      confidence: isGuessed ? combine(diff.confidence, ASSUMED) : diff.confidence,
      source,
    };
  }

  private isPlannedSame(id: InstanceId, attribute: string | null): boolean {
    const isDescribed = attribute === null || !!own(at(this.model.instances, id).attributes, attribute);
    return isDescribed && plannedAttribute(this.model, id, attribute) === 'same';
  }

  private unknownArgument(id: InstanceId, argument: Argument, { observed }: PlannedPath): ValueDiff {
    const explained = argument.origins.some((origin) => plannedSource(this.model, origin, 'unknown'));
    const predicted = explained ? anyDiffers(argument.origins, (origin) => this.origin(origin)) : null;
    const { rewritten, guessed } = argumentEditOf(this.model, id, argument.path) ?? {};
    if (rewritten && !guessed) return { ...DIFFERS, source: predicted?.source };
    if (observed) {
      const seen: ValueDiff = {
        differs: observed === 'differs',
        confidence: OBSERVED,
        source: predicted?.source,
      };
      const { witness } = this;
      // What OpenTofu ended up with holds here too, unless an origin fares differently on this engine.
      if (!witness || argument.origins.every((one) => witness.origin(one).differs === this.origin(one).differs))
        return seen;
    }
    if (rewritten && !predicted?.differs) return { ...PROBABLY_DIFFERS, source: predicted?.source };
    if (predicted) return predicted;
    const followed = anyDiffers(argument.origins, (origin) => this.origin(origin));
    return followed.differs && followed.source ? followed : this.guesser.unexplainedArgument(id, argument.path);
  }

  private attribute(id: InstanceId, name: string | null): ValueDiff {
    const instance = at(this.model.instances, id);
    const fact = name === null ? undefined : own(instance.attributes, name);
    if (blockOf(this.model, id).kind !== 'resource') return this.readResult(id, name, fact);

    const decision = this.options.decisionOf(id);
    const [action, confidence] = [decision?.action ?? plannedAction(this.model, id), decision ?? KNOWN];
    if (action === 'none') return resting(SAME, confidence);
    if (name === null || !fact) return resting(DIFFERS, confidence);
    if (action === 'create') return this.created(id, name);
    const regenerated = action === 'replace' && this.options.regenerates?.(id, name);
    if (regenerated) return resting({ differs: true, confidence: regenerated }, confidence);
    const diff = fact.configured ? this.configured(id, name, action) : this.computed(id, name, fact, action);
    // A value that survives the step would be the same without it too.
    return diff.differs ? resting(diff, confidence) : diff;
  }

  /** A resource that is only renamed in the configuration is new, and yet its ARN can be the old one. */
  private created(id: InstanceId, name: string): ValueDiff {
    const facts = own(this.model.catalog, blockOf(this.model, id).type);
    return plannedAttribute(this.model, id, name) === 'unknown' && !facts?.changesOnReplace?.includes(name)
      ? this.guesser.ofNewResource(id, name)
      : DIFFERS;
  }

  private configured(id: InstanceId, path: string, action: Action): ValueDiff {
    const regenerated = action === 'replace' && this.options.regenerates?.(id, path);
    if (regenerated) return { differs: true, confidence: regenerated };
    return anyDiffers(at(this.model.instances, id).arguments, (argument) => {
      if (!overlaps(argument.path, path)) return SAME;
      if (!argument.ignored) return this.argument(id, argument);
      // A new object is built from the configuration, whatever is ignored.
      if (action !== 'replace') return SAME;
      return plannedArgument(this.model, id, argument.path) === 'changed'
        ? DIFFERS
        : anyDiffers(argument.origins, (origin) => this.origin(origin));
    });
  }

  private computed(id: InstanceId, name: string, fact: Attribute, action: Action): ValueDiff {
    const isAsPlanned = action === plannedOf(this.model, id).action;
    const planned = plannedOf(this.model, id).attributes.get(name);
    if (isAsPlanned && planned?.planned === 'changed') return DIFFERS;
    const seen: ValueDiff | undefined =
      isAsPlanned && planned?.observed ? { differs: planned.observed === 'differs', confidence: OBSERVED } : undefined;
    if (seen && this.hasWitnessedInputs(id)) return seen;

    const facts = own(this.model.catalog, blockOf(this.model, id).type);
    const changing = action === 'replace' ? facts?.changesOnReplace : facts?.changesOnUpdate;
    if (changing?.some((listed) => overlaps(listed, name))) return DIFFERS;
    const ingredients = own(facts?.derivedFrom, name) ?? own(facts?.derivedFrom, topOf(name));
    // terraform_data's output is its input, key for key.
    const inner = blockOf(this.model, id).type === TERRAFORM_DATA ? name.slice(topOf(name).length) : '';
    if (ingredients) return anyDiffers(ingredients, (path) => this.configured(id, path + inner, action));
    if (!planned && (isAsPlanned || action === 'update')) return SAME;

    const shape = action === 'replace' ? fact.shape : undefined;
    const rebuilt = anyDiffers(
      [
        ...(shape?.sharedWith ?? []).map((other) => this.attribute(other, name)),
        ...(shape?.builtFrom ?? []).map((path) => this.configured(id, path, action)),
      ],
      (diff) => diff,
    );
    if (seen && !rebuilt.differs && !shape?.builtFrom.length) return seen;
    // A value changes with what it is made from, which leaves nothing to ask.
    const guessed = rebuilt.differs ? { differs: true, confidence: ASSUMED } : this.guesser.computed(id, name, action);
    return resting(guessed, rebuilt.confidence);
  }

  /** Whether its arguments fare here as they did in the run that the state shows. */
  private hasWitnessedInputs(id: InstanceId): boolean {
    const { witness } = this;
    const all = at(this.model.instances, id).arguments;
    return !witness || all.every((one) => witness.argument(id, one).differs === this.argument(id, one).differs);
  }

  /** A data source's result follows its arguments. */
  private readResult(id: InstanceId, name: string | null, fact: Attribute | undefined): ValueDiff {
    const instance = at(this.model.instances, id);
    const planned = plannedOf(this.model, id);
    const observed = name !== null && planned.attributes.get(name)?.observed;
    if (observed && this.hasWitnessedInputs(id)) return { differs: observed === 'differs', confidence: OBSERVED };
    const listed = own(own(this.model.catalog, blockOf(this.model, id).type)?.derivedFrom, name ?? '');
    const isEchoed = name !== null && fact?.configured;
    const ingredients = isEchoed ? [name] : listed;
    const isDeferred = planned.action !== 'no-op';
    const diff = anyDiffers(instance.arguments, (argument) => {
      if (ingredients && !ingredients.some((path) => overlaps(path, argument.path))) return SAME;
      return isDeferred && !planned.arguments.has(argument.path)
        ? anyDiffers(argument.origins, (origin) => this.origin(origin))
        : this.argument(id, argument);
    });
    if (ingredients || diff.differs || !isDeferred) return diff;
    return resting(this.guesser.deferredRead(id), diff.confidence);
  }
}
