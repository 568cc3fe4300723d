/** Pulumi's decision for a resource that registers: it compares real values, since its dependencies have finished. */
import { blockOf } from '../../model/lookup';
import type { Argument, InstanceId, Model, Origin } from '../../model/model';
import { at, own, remember } from '../../util/collections';
import { ADVICE, type Assumptions } from '../assumptions';
import { changeForces } from '../forcing';
import { ASSUMED, both, KNOWN } from '../grounds';
import { argumentReasons, forcingFirst, orderedReplacement, plannedReasons, sparedReasons } from '../opentofu/fates';
import type { Grounds, Reason } from '../run';
import type { Outcome, ValueOracle, Verdict } from '../value-oracle';
import { oldState } from './probe';
import type { PulumiProfile } from './profiles';

export interface Decision extends Outcome {
  reasons: Reason[];
}

export interface DiffContext {
  model: Model;
  profile: PulumiProfile;
  assumptions: Assumptions;
  oracle: ValueOracle;
  outcomeOf(id: InstanceId): Outcome | undefined;
}

const UNTOUCHED: Decision = { action: 'none', grounds: KNOWN, reasons: [] };

export class Differ {
  private readonly replacedIn = new Map<number, InstanceId | null>();

  constructor(private readonly context: DiffContext) {}

  /** The first rule that matches wins. */
  decide(id: InstanceId): Decision {
    const { model, assumptions } = this.context;
    const instance = at(model.instances, id);
    const planned = (action: Decision['action']): Decision => ({
      action,
      grounds: KNOWN,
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
      return diffed.action === 'replace' && triggered.grounds.basis === 'assumed' ? diffed : triggered;
    if (diffed.action === 'replace' || !triggered) return diffed;
    return {
      ...diffed,
      grounds: both(diffed.grounds, triggered.grounds),
      reasons: [...diffed.reasons, ...triggered.reasons],
    };
  }

  /** `replaceWith` follows its target's action, whatever the values do. */
  private followsReplacement(id: InstanceId): Decision | null {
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
      return replace(reason, outcomeOf(source)?.grounds ?? KNOWN);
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
  private triggered(id: InstanceId): Decision | null {
    const { model, oracle } = this.context;
    const { triggers, actionReason } = at(model.instances, id);
    const saved = oldState(model).entries.get(id)?.trigger;
    if (saved === 'edited') return replace({ kind: 'trigger-edited' }, KNOWN);
    if (actionReason === 'replace_by_triggers' && !triggers.length) return replace({ kind: 'provider-says' }, ASSUMED);
    if (saved !== 'saved' || !triggers.length) return null;

    const spared: Decision = { action: 'none', grounds: KNOWN, reasons: [] };
    for (const origin of triggers) {
      const { differs, grounds, source } = origin.inferred ? this.hiddenTrigger(id, origin) : oracle.origin(origin);
      if (differs && source) return replace({ kind: 'trigger', how: 'changed', ...source }, grounds);
      spared.grounds = both(spared.grounds, grounds);
      if (source) spared.reasons.push({ kind: 'trigger', how: 'same', ...source });
    }
    return spared;
  }

  /** Plan JSON does not say whether a trigger names a whole resource or an attribute that may come back the same. */
  private hiddenTrigger(id: InstanceId, origin: Origin): Verdict {
    const { model, oracle, assumptions } = this.context;
    const verdict = oracle.origin(origin);
    if (!verdict.differs) return verdict;
    const { answer, grounds } = assumptions.ask(`same:${blockOf(model, id).address}:trigger`, id, () => ({
      kind: 'same-value',
      topic: 'the replace_triggered_by value',
      suggested: false,
      why: 'Plan JSON does not show the trigger. It is taken to name a whole resource, which differs after any change.',
      settledBy: ADVICE.binaryPlan,
    }));
    return { ...verdict, differs: !answer, grounds: both(verdict.grounds, grounds) };
  }

  private diffArguments(id: InstanceId): Decision {
    const { model, oracle, assumptions } = this.context;
    const instance = at(model.instances, id);
    const reasons: Reason[] = [];
    let replacing: Grounds | undefined;
    let updating: Grounds | undefined;
    let sparing = KNOWN;
    for (const argument of instance.arguments) {
      if (argument.ignored) continue;
      const verdict = oracle.argument(id, argument);
      if (!verdict.differs) {
        sparing = both(sparing, verdict.grounds);
        continue;
      }
      const { forces, grounds } = changeForces(model, assumptions, id, argument);
      if (forces) replacing = firmer(replacing, both(verdict.grounds, grounds));
      else updating = firmer(updating, both(verdict.grounds, grounds));
      reasons.push(...this.reasonsFor(argument, verdict, forces));
    }
    if (replacing) return { action: 'replace', grounds: replacing, reasons: forcingFirst(reasons) };
    if (instance.action === 'no-op' && !updating)
      return sparing === KNOWN ? UNTOUCHED : { ...UNTOUCHED, grounds: sparing };

    // The provider asked for the change although no argument shows why, and will ask Pulumi the same.
    const unexplained = plannedReasons(model, assumptions, id)[0]?.kind === 'provider-says';
    if (unexplained && instance.action === 'replace') return replace({ kind: 'provider-says' }, ASSUMED);
    if (unexplained) return { action: 'update', grounds: KNOWN, reasons: [{ kind: 'provider-says' }] };
    const spared = sparedReasons(oracle, id, instance.arguments);
    if (!updating) return { action: 'none', grounds: sparing, reasons: spared };
    const isSpared = instance.action === 'replace';
    return {
      action: 'update',
      grounds: isSpared ? both(updating, sparing) : updating,
      reasons: isSpared ? [...reasons, ...spared] : reasons,
    };
  }

  private reasonsFor(argument: Argument, { source }: Verdict, forces: boolean): Reason[] {
    if (source && !argument.edited)
      return [{ kind: 'reads', argument: argument.path, forces, how: 'changed', ...source }];
    const planned = argumentReasons(this.context.model, argument, forces);
    const known = planned.filter((reason) => reason.kind !== 'reads' || reason.how === 'changed');
    return known.length ? known : [{ kind: 'edited', argument: argument.path, forces }];
  }
}

function replace(reason: Reason, grounds: Grounds): Decision {
  return { action: 'replace', grounds, reasons: [reason] };
}

function firmer(held: Grounds | undefined, offered: Grounds): Grounds {
  return held && (held.basis !== 'assumed' || offered.basis === 'assumed') ? held : offered;
}
