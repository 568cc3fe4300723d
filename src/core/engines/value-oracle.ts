/** Answers the one question that an apply needs of a value: does it differ from the old one? */
import { blockOf } from '../model/lookup';
import type { Argument, Attribute, InstanceId, Model, Origin } from '../model/model';
import { overlaps, topOf } from '../model/paths';
import { at, own, remember } from '../util/collections';
import type { Assumptions } from './assumptions';
import { ASSUMED, both, KNOWN, OBSERVED } from './grounds';
import { plannedAction, plannedSource } from './planned';
import type { FateAction, Grounds, Source } from './run';
import { ValueGuesser } from './value-guesses';

export interface Verdict {
  differs: boolean;
  grounds: Grounds;
  /** What it reads that differs, or else what the plan feared would. */
  source?: Source;
}

export interface Outcome {
  action: FateAction;
  grounds: Grounds;
}

export interface OracleOptions {
  /** What the engine did to an instance; undefined while it has not decided. */
  outcomeOf(id: InstanceId): Outcome | undefined;
  /** OpenTofu's oracle, when this is Pulumi's: the state after the apply shows OpenTofu's run. */
  witness?: ValueOracle;
  /** An argument that the engine itself gives a new value on replacement. */
  regenerates?(id: InstanceId, path: string): Grounds | null;
}

const SAME: Verdict = { differs: false, grounds: KNOWN };
const DIFFERS: Verdict = { differs: true, grounds: KNOWN };
/** Callers go in dependency order, so only a loop of inferred origins gets this deep. */
const DEEPEST = 400;

/** Differs if any does, on the firmest grounds; the same only if all are. */
export function anyDiffers<T>(items: Iterable<T>, judge: (item: T) => Verdict): Verdict {
  let same = SAME;
  let guessed: Verdict | undefined;
  for (const item of items) {
    const verdict = judge(item);
    if (verdict.differs && verdict.grounds.basis !== 'assumed') return verdict;
    if (verdict.differs) guessed ??= verdict;
    else if (verdict !== SAME)
      same = { differs: false, grounds: both(same.grounds, verdict.grounds), source: same.source ?? verdict.source };
  }
  return guessed ?? same;
}

function resting(verdict: Verdict, grounds: Grounds): Verdict {
  return grounds === KNOWN ? verdict : { ...verdict, grounds: both(verdict.grounds, grounds) };
}

export class ValueOracle {
  private readonly argumentVerdicts = new Map<Argument, Verdict>();
  private readonly groupVerdicts = new Map<string, Verdict>();
  private readonly guesser: ValueGuesser;
  private depth = 0;

  constructor(
    private readonly model: Model,
    assumptions: Assumptions,
    private readonly options: OracleOptions,
  ) {
    this.guesser = new ValueGuesser(model, assumptions);
  }

  argument(id: InstanceId, argument: Argument): Verdict {
    if (argument.planned === 'changed') return DIFFERS;
    const known = this.argumentVerdicts.get(argument);
    if (known || this.depth >= DEEPEST) return known ?? { differs: argument.planned !== 'same', grounds: ASSUMED };
    this.depth++;
    const verdict =
      argument.planned === 'same'
        ? anyDiffers(argument.origins, (origin) => this.origin(origin, true))
        : this.unknownArgument(id, argument);
    this.depth--;
    this.argumentVerdicts.set(argument, verdict);
    return verdict;
  }

  /** With `onlySurprises`, what the plan already shows as changing does not count: the reader stayed the same despite it. */
  origin(origin: Origin, onlySurprises = false): Verdict {
    const { group, attribute } = origin;
    const verdict = remember(this.groupVerdicts, `${group} ${attribute} ${onlySurprises}`, () =>
      anyDiffers(at(this.model.groups, group), (source) => {
        const isPlannedSame = this.isPlannedSame(source, attribute);
        if (onlySurprises && !isPlannedSame) return SAME;
        const one = this.attribute(source, attribute);
        return one.differs || !isPlannedSame
          ? { ...one, source: { source, attribute } }
          : { ...one, source: undefined };
      }),
    );
    if (!verdict.source) return verdict;
    const grounds = origin.inferred ? both(verdict.grounds, ASSUMED) : verdict.grounds;
    return { differs: verdict.differs, grounds, source: { ...verdict.source, origin } };
  }

  private isPlannedSame(id: InstanceId, attribute: string | null): boolean {
    const instance = at(this.model.instances, id);
    return attribute === null ? instance.action === 'no-op' : own(instance.attributes, attribute)?.planned === 'same';
  }

  private unknownArgument(id: InstanceId, argument: Argument): Verdict {
    const explained = argument.origins.some((origin) => plannedSource(this.model, origin, 'unknown'));
    const predicted = explained ? anyDiffers(argument.origins, (origin) => this.origin(origin)) : null;
    if (argument.edited) return { ...DIFFERS, source: predicted?.source };
    if (argument.observed) {
      const seen: Verdict = { differs: argument.observed === 'differs', grounds: OBSERVED, source: predicted?.source };
      const { witness } = this.options;
      // What OpenTofu ended up with holds here too, unless an origin fares differently on this engine.
      if (!witness || argument.origins.every((one) => witness.origin(one).differs === this.origin(one).differs))
        return seen;
    }
    return predicted ?? this.guesser.unexplainedArgument(id, argument.path);
  }

  private attribute(id: InstanceId, name: string | null): Verdict {
    const instance = at(this.model.instances, id);
    const fact = name === null ? undefined : own(instance.attributes, name);
    if (blockOf(this.model, id).kind !== 'resource') return this.readResult(id, name, fact);

    const { action, grounds } = this.options.outcomeOf(id) ?? { action: plannedAction(instance), grounds: KNOWN };
    if (action === 'none') return resting(SAME, grounds);
    if (name === null || !fact) return resting(DIFFERS, grounds);
    if (action === 'create') return this.created(id, name, fact);
    const regenerated = action === 'replace' && this.options.regenerates?.(id, name);
    if (regenerated) return resting({ differs: true, grounds: regenerated }, grounds);
    const verdict = fact.configured ? this.configured(id, name, action) : this.computed(id, name, fact, action);
    // A value that survives the step would be the same without it too.
    return verdict.differs ? resting(verdict, grounds) : verdict;
  }

  /** A resource that is only renamed in the configuration is new, and yet its ARN can be the old one. */
  private created(id: InstanceId, name: string, fact: Attribute): Verdict {
    const facts = own(this.model.catalog, blockOf(this.model, id).type);
    return fact.planned === 'unknown' && !facts?.changesOnReplace?.includes(name)
      ? this.guesser.ofNewResource(id, name)
      : DIFFERS;
  }

  private configured(id: InstanceId, path: string, action: FateAction): Verdict {
    const regenerated = action === 'replace' && this.options.regenerates?.(id, path);
    if (regenerated) return { differs: true, grounds: regenerated };
    return anyDiffers(at(this.model.instances, id).arguments, (argument) => {
      if (!overlaps(argument.path, path)) return SAME;
      if (!argument.ignored) return this.argument(id, argument);
      // A new object is built from the configuration, whatever is ignored.
      if (action !== 'replace') return SAME;
      return argument.planned === 'changed' ? DIFFERS : anyDiffers(argument.origins, (origin) => this.origin(origin));
    });
  }

  private computed(id: InstanceId, name: string, fact: Attribute, action: FateAction): Verdict {
    const isAsPlanned = action === at(this.model.instances, id).action;
    if (isAsPlanned && fact.planned === 'changed') return DIFFERS;
    const seen: Verdict | undefined =
      isAsPlanned && fact.observed ? { differs: fact.observed === 'differs', grounds: OBSERVED } : undefined;
    if (seen && this.hasWitnessedInputs(id)) return seen;

    const facts = own(this.model.catalog, blockOf(this.model, id).type);
    const changing = action === 'replace' ? facts?.changesOnReplace : facts?.changesOnUpdate;
    if (changing?.some((listed) => overlaps(listed, name))) return DIFFERS;
    const ingredients = own(facts?.derivedFrom, name) ?? own(facts?.derivedFrom, topOf(name));
    if (ingredients) return anyDiffers(ingredients, (path) => this.configured(id, path, action));
    if (fact.planned === 'same' && (isAsPlanned || action === 'update')) return SAME;

    const shape = action === 'replace' ? fact.shape : undefined;
    const rebuilt = anyDiffers(
      [
        ...(shape?.sharedWith ?? []).map((other) => this.attribute(other, name)),
        ...(shape?.builtFrom ?? []).map((path) => this.configured(id, path, action)),
      ],
      (verdict) => verdict,
    );
    if (seen && !rebuilt.differs && !shape?.builtFrom.length) return seen;
    return resting(this.guesser.computed(id, name, action, rebuilt.differs), rebuilt.grounds);
  }

  /** Whether its arguments fare here as they did in the run that the state shows. */
  private hasWitnessedInputs(id: InstanceId): boolean {
    const { witness } = this.options;
    const all = at(this.model.instances, id).arguments;
    return !witness || all.every((one) => witness.argument(id, one).differs === this.argument(id, one).differs);
  }

  /** A data source's result follows its arguments. */
  private readResult(id: InstanceId, name: string | null, fact: Attribute | undefined): Verdict {
    const instance = at(this.model.instances, id);
    if (fact?.observed && this.hasWitnessedInputs(id))
      return { differs: fact.observed === 'differs', grounds: OBSERVED };
    const listed = own(own(this.model.catalog, blockOf(this.model, id).type)?.derivedFrom, name ?? '');
    const isEchoed = name !== null && fact?.configured;
    const ingredients = isEchoed ? [name] : listed;
    const isDeferred = instance.action !== 'no-op';
    const verdict = anyDiffers(instance.arguments, (argument) => {
      if (ingredients && !ingredients.some((path) => overlaps(path, argument.path))) return SAME;
      return isDeferred && argument.planned === 'same'
        ? anyDiffers(argument.origins, (origin) => this.origin(origin))
        : this.argument(id, argument);
    });
    if (ingredients || verdict.differs || !isDeferred) return verdict;
    return resting(this.guesser.deferredRead(id), verdict.grounds);
  }
}
