/** Pulumi's decision for a resource that registers: it compares real values, since its dependencies have finished. */
import { blockOf } from '../../model/lookup';
import type { Argument, InstanceId, Model, Origin } from '../../model/model';
import { at, own, remember } from '../../base/collections';
import { ADVICE, type Assumptions } from '../assumptions';
import { changeForces } from '../forcing';
import { ASSUMED, combine, KNOWN } from '../confidence';
import { argumentReasons, forcingFirst, orderedReplacement, plannedReasons, sparedReasons } from '../opentofu/decide';
import type { Confidence, Reason } from '../run';
import type { Outcome, ValueOracle, ValueDiff } from '../value-oracle';
import { oldState } from './probe';
import type { PulumiProfile } from './profiles';

export interface Choice extends Outcome {
  reasons: Reason[];
}

export interface DiffContext {
  model: Model;
  profile: PulumiProfile;
  assumptions: Assumptions;
  oracle: ValueOracle;
  outcomeOf(id: InstanceId): Outcome | undefined;
}

const UNTOUCHED: Choice = { action: 'none', confidence: KNOWN, reasons: [] };

export class Differ {
  private readonly replacedIn = new Map<number, InstanceId | null>();

  constructor(private readonly context: DiffContext) {}

  /** The first rule that matches wins. */
  decide(id: InstanceId): Choice {
    const { model, assumptions } = this.context;
    const instance = at(model.instances, id);
    const planned = (action: Choice['action']): Choice => ({
      action,
      confidence: KNOWN,
      reasons: plannedReasons(model, assumptions, id),
    });
    if (blockOf(model, id).kind !== 'resource') return instance.action === 'read' ? planned('read') : UNTOUCHED;
    if (instance.action === 'other') return UNTOUCHED;
    if (!instance.existed) return planned('create');
    const ordered = orderedReplacement(instance);
    if (ordered) return replace(ordered, KNOWN);

    const triggered = this.followsReplacement(id) ?? this.triggered(id);
    const diffed = this.diffArguments(id);
    if (triggered?.action === 'replace')
      return diffed.action === 'replace' && triggered.confidence.basis === 'assumed' ? diffed : triggered;
    if (diffed.action === 'replace' || !triggered) return diffed;
    return {
      ...diffed,
      confidence: combine(diffed.confidence, triggered.confidence),
      reasons: [...diffed.reasons, ...triggered.reasons],
    };
  }

  /** `replaceWith` follows its target's action, whatever the values do. */
  private followsReplacement(id: InstanceId): Choice | null {
    const { model, profile, outcomeOf } = this.context;
    const instance = at(model.instances, id);
    const whole = instance.triggers.filter(({ attribute, inferred }) => attribute === null && !inferred);
    const computed = profile.computedReadsReplaceWith
      ? instance.arguments.flatMap((one) => this.computedReads(id, one))
      : [];
    for (const origin of [...whole, ...computed]) {
      const source = remember(
        this.replacedIn,
        origin.group,
        () => at(model.groups, origin.group).find((member) => outcomeOf(member)?.action === 'replace') ?? null,
      );
      if (source === null) continue;
      const from = { source, attribute: origin.attribute, origin };
      const reason: Reason = whole.includes(origin)
        ? { kind: 'trigger', how: 'changed', ...from }
        : { kind: 'replace-with', ...from };
      return replace(reason, outcomeOf(source)?.confidence ?? KNOWN);
    }
    return null;
  }

  /** The stopgap goes by the schema, so it misses an attribute that could have been configured. */
  private computedReads(id: InstanceId, argument: Argument): Origin[] {
    const { model, assumptions } = this.context;
    if (argument.nested || argument.ignored || argument.path.includes('.')) return [];
    const reads = argument.origins.filter(({ group, attribute }) => {
      const source = at(at(model.groups, group), 0);
      const facts = own(model.catalog, blockOf(model, source).type);
      const isArgument = [facts?.forcesReplacement, facts?.undecided].some((paths) => paths?.includes(attribute ?? ''));
      return !isArgument && own(at(model.instances, source).attributes, attribute ?? '')?.configured === false;
    });
    return reads.length && changeForces(model, assumptions, id, argument).forces ? reads : [];
  }

  /** A trigger is a saved value, and fires only if there was one before. */
  private triggered(id: InstanceId): Choice | null {
    const { model, oracle } = this.context;
    const { triggers, actionReason } = at(model.instances, id);
    const saved = oldState(model).entries.get(id)?.trigger;
    if (saved === 'edited') return replace({ kind: 'trigger-edited' }, KNOWN);
    if (actionReason === 'replace_by_triggers' && !triggers.length) return replace({ kind: 'provider-says' }, ASSUMED);
    if (saved !== 'saved' || !triggers.length) return null;

    const spared: Choice = { action: 'none', confidence: KNOWN, reasons: [] };
    for (const origin of triggers) {
      const { differs, confidence, source } = origin.inferred ? this.hiddenTrigger(id, origin) : oracle.origin(origin);
      if (differs && source) return replace({ kind: 'trigger', how: 'changed', ...source }, confidence);
      spared.confidence = combine(spared.confidence, confidence);
      if (source) spared.reasons.push({ kind: 'trigger', how: 'same', ...source });
    }
    return spared;
  }

  /** Plan JSON does not say whether a trigger names a whole resource or an attribute that may come back the same. */
  private hiddenTrigger(id: InstanceId, origin: Origin): ValueDiff {
    const { model, oracle, assumptions } = this.context;
    const diff = oracle.origin(origin);
    if (!diff.differs) return diff;
    const { answer, confidence } = assumptions.ask(`same:${blockOf(model, id).address}:trigger`, id, () => ({
      kind: 'same-value',
      topic: 'the replace_triggered_by value',
      suggested: false,
      why: 'Plan JSON does not show the trigger. It is taken to name a whole resource, which differs after any change.',
      settledBy: ADVICE.binaryPlan,
    }));
    return { ...diff, differs: !answer, confidence: combine(diff.confidence, confidence) };
  }

  private diffArguments(id: InstanceId): Choice {
    const { model, oracle, assumptions } = this.context;
    const instance = at(model.instances, id);
    const reasons: Reason[] = [];
    let replacing: Confidence | undefined;
    let updating: Confidence | undefined;
    let sparing = KNOWN;
    for (const argument of instance.arguments) {
      if (argument.ignored) continue;
      const diff = oracle.argument(id, argument);
      if (!diff.differs) {
        sparing = combine(sparing, diff.confidence);
        continue;
      }
      const { forces, confidence } = changeForces(model, assumptions, id, argument);
      if (forces) replacing = firmer(replacing, combine(diff.confidence, confidence));
      else updating = firmer(updating, combine(diff.confidence, confidence));
      reasons.push(...this.reasonsFor(argument, diff, forces));
    }
    if (replacing) return { action: 'replace', confidence: replacing, reasons: forcingFirst(reasons) };
    if (instance.action === 'no-op' && !updating)
      return sparing === KNOWN ? UNTOUCHED : { ...UNTOUCHED, confidence: sparing };

    // The provider asked for the change although no argument shows why, and will ask Pulumi the same.
    const unexplained = plannedReasons(model, assumptions, id)[0]?.kind === 'provider-says';
    if (unexplained && instance.action === 'replace') return replace({ kind: 'provider-says' }, ASSUMED);
    if (unexplained) return { action: 'update', confidence: KNOWN, reasons: [{ kind: 'provider-says' }] };
    const spared = sparedReasons(oracle, id, instance.arguments);
    if (!updating) return { action: 'none', confidence: sparing, reasons: spared };
    const isSpared = instance.action === 'replace';
    return {
      action: 'update',
      confidence: isSpared ? combine(updating, sparing) : updating,
      reasons: isSpared ? [...reasons, ...spared] : reasons,
    };
  }

  private reasonsFor(argument: Argument, { source }: ValueDiff, forces: boolean): Reason[] {
    if (source && !argument.edited)
      return [{ kind: 'reads', argument: argument.path, forces, how: 'changed', ...source }];
    const planned = argumentReasons(this.context.model, argument, forces);
    const known = planned.filter((reason) => reason.kind !== 'reads' || reason.how === 'changed');
    return known.length ? known : [{ kind: 'edited', argument: argument.path, forces }];
  }
}

function replace(reason: Reason, confidence: Confidence): Choice {
  return { action: 'replace', confidence, reasons: [reason] };
}

function firmer(held: Confidence | undefined, offered: Confidence): Confidence {
  return held && (held.basis !== 'assumed' || offered.basis === 'assumed') ? held : offered;
}
