/** Pulumi's decision for a resource that registers: it compares real values, since its dependencies have finished. */
import { at, own, remember } from '../../base/collections';
import { argumentEditOf, blockOf, plannedOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Argument, GroupId, InstanceId, Origin } from '../../model/stack';
import type { Assumptions } from '../assumptions';
import { ASSUMED, combine, KNOWN, type Confidence } from '../confidence';
import { decided, forcingFirst, UNTOUCHED, type Decision, type Decisions, type Reason } from '../decision';
import { changeForces } from '../forcing';
import { argumentReasons, plannedReasons, presenceReason, readReason } from '../plan-reasons';
import type { ValueDiff, ValueOracle } from '../value-oracle';
import type { PulumiProfile } from './profiles';
import { oldState } from './state';

export interface DiffContext {
  model: Model;
  profile: PulumiProfile;
  assumptions: Assumptions;
  oracle: ValueOracle;
  decisions: Decisions;
}

export class Differ {
  private readonly replacedIn = new Map<GroupId, InstanceId | null>();

  constructor(private readonly context: DiffContext) {}

  /** The first rule that matches wins. */
  decide(id: InstanceId): Decision {
    const { model, assumptions } = this.context;
    const { action } = plannedOf(model, id);
    if (action === 'read') return decided('read', plannedReasons(model, assumptions, id), KNOWN);
    if (action === 'other' || blockOf(model, id).kind !== 'resource') return UNTOUCHED;
    if (!at(model.instances, id).existed) return decided('create', [presenceReason(model, id)], KNOWN);
    const saved = oldState(model).entries.get(id);
    if (saved?.pendingReplacement) return decided('create', [{ kind: 'pending-replacement' }], KNOWN);
    const ordered = model.change.instances.get(id)?.replace ?? (saved?.tainted && 'tainted');
    if (ordered) return replace({ kind: ordered }, KNOWN);

    const triggered = this.followsReplacement(id) ?? this.triggered(id);
    const diffed = this.diffArguments(id);
    if (triggered?.action === 'replace')
      return diffed.action === 'replace' && triggered.basis === 'assumed' ? diffed : triggered;
    if (diffed.action === 'none' && saved?.unfinished) return decided('update', [{ kind: 'unfinished' }], KNOWN);
    if (diffed.action === 'replace' || !triggered) return diffed;
    return decided(diffed.action, [...diffed.reasons, ...triggered.reasons], combine(diffed, triggered));
  }

  /** `replaceWith` follows its target's action, whatever the values do. */
  private followsReplacement(id: InstanceId): Decision | null {
    const { model, profile, decisions } = this.context;
    const instance = at(model.instances, id);
    const whole = instance.triggers.filter(({ attribute, inferred }) => attribute === null && !inferred);
    const computed = profile.computedReadsReplaceWith
      ? instance.arguments.flatMap((one) => this.computedReads(id, one))
      : [];
    for (const origin of whole.concat(computed)) {
      const source = remember(
        this.replacedIn,
        origin.group,
        () => at(model.groups, origin.group).find((member) => decisions.get(member)?.action === 'replace') ?? null,
      );
      if (source === null) continue;
      const from = { source, attribute: origin.attribute, origin };
      const reason: Reason = whole.includes(origin)
        ? { kind: 'trigger', how: 'changed', ...from }
        : { kind: 'replace-with', ...from };
      return replace(reason, decisions.get(source) ?? KNOWN);
    }
    return null;
  }

  /** This proposal goes by the schema, so it misses an attribute that could have been configured. */
  private computedReads(id: InstanceId, { path, nested, ignored, origins }: Argument): Origin[] {
    const { model, assumptions } = this.context;
    if (nested || ignored || path.includes('.')) return [];
    const reads = origins.filter(({ group, attribute }) => {
      const source = at(at(model.groups, group), 0);
      const facts = own(model.catalog, blockOf(model, source).type);
      const isArgument = [facts?.forcesReplacement, facts?.undecided].some((paths) => paths?.includes(attribute ?? ''));
      return !isArgument && own(at(model.instances, source).attributes, attribute ?? '')?.configured === false;
    });
    return reads.length && changeForces(model, assumptions, id, path).forces ? reads : [];
  }

  /** A trigger is a saved value, and fires only if there was one before. */
  private triggered(id: InstanceId): Decision | null {
    const { model, oracle } = this.context;
    const { triggers } = at(model.instances, id);
    const saved = oldState(model).entries.get(id)?.trigger;
    if (saved === 'edited') return replace({ kind: 'trigger-edited' }, KNOWN);
    if (!triggers.length)
      return plannedOf(model, id).actionReason === 'replace_by_triggers' ? replace(PROVIDER_SAYS, ASSUMED) : null;
    if (saved !== 'saved') return null;
    const reasons: Reason[] = [];
    let sparing = KNOWN;
    for (const origin of triggers) {
      const { differs, confidence, source } = origin.inferred ? this.hiddenTrigger(id, origin) : oracle.origin(origin);
      if (differs && source) return replace({ kind: 'trigger', how: 'changed', ...source }, confidence);
      sparing = combine(sparing, confidence);
      if (source) reasons.push({ kind: 'trigger', how: 'same', ...source });
    }
    return decided('none', reasons, sparing);
  }

  /** Plan JSON does not say whether a trigger names a whole resource or an attribute that may come back the same. */
  private hiddenTrigger(id: InstanceId, origin: Origin): ValueDiff {
    const { model, oracle, assumptions } = this.context;
    const diff = oracle.origin(origin);
    if (!diff.differs) return diff;
    const asked = assumptions.ask(`same:${blockOf(model, id).address}:trigger`, id, () => ({
      kind: 'same-value',
      suggested: false,
      rationale: { rule: 'hidden-trigger' },
      settledBy: 'binary-plan',
    }));
    return { ...diff, differs: !asked.answer, confidence: combine(diff.confidence, asked) };
  }

  private diffArguments(id: InstanceId): Decision {
    const { model, oracle, assumptions } = this.context;
    const reasons: Reason[] = [];
    let replacing: Confidence | undefined;
    let updating: Confidence | undefined;
    let sparing = KNOWN;
    for (const argument of at(model.instances, id).arguments) {
      if (argument.ignored) continue;
      const diff = oracle.argument(id, argument);
      if (!diff.differs) {
        sparing = combine(sparing, diff.confidence);
        continue;
      }
      const forcing = changeForces(model, assumptions, id, argument.path);
      if (forcing.forces) replacing = firmer(replacing, combine(diff.confidence, forcing));
      else updating = firmer(updating, combine(diff.confidence, forcing));
      reasons.push(...this.reasonsFor(id, argument, diff, forcing.forces));
    }
    if (replacing) return decided('replace', forcingFirst(reasons), replacing);

    const { action, arguments: changing } = plannedOf(model, id);
    if (action === 'no-op' && !updating) return sparing === KNOWN ? UNTOUCHED : decided('none', [], sparing);
    // The provider asked for the change although no argument shows why, and will ask Pulumi the same.
    if (action === 'update' && !changing.size) return decided('update', [PROVIDER_SAYS], KNOWN);
    const isSpared = action === 'replace';
    if (isSpared && plannedReasons(model, assumptions, id)[0]?.kind === 'provider-says')
      return replace(PROVIDER_SAYS, ASSUMED);
    if (!updating) return decided('none', oracle.sparedReasons(id), sparing);
    return isSpared
      ? decided('update', [...reasons, ...oracle.sparedReasons(id)], combine(updating, sparing))
      : decided('update', reasons, updating);
  }

  private reasonsFor(id: InstanceId, argument: Argument, { source }: ValueDiff, forces: boolean): Reason[] {
    const { model } = this.context;
    const { path } = argument;
    if (source && !argumentEditOf(model, id, path)?.rewritten) return [readReason(path, forces, 'changed', source)];
    const known = argumentReasons(model, id, argument, forces).filter(
      (reason) => reason.kind !== 'reads' || reason.how === 'changed',
    );
    return known.length ? known : [{ kind: 'edited', argument: path, forces }];
  }
}

const PROVIDER_SAYS: Reason = { kind: 'provider-says' };

function replace(reason: Reason, confidence: Confidence): Decision {
  return decided('replace', [reason], confidence);
}

function firmer(held: Confidence | undefined, offered: Confidence): Confidence {
  return held && (held.basis !== 'assumed' || offered.basis === 'assumed') ? held : offered;
}
