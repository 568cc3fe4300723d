/** What Pulumi does to each resource as it registers. Which registers first matters only where there is a race. */
import { at } from '../../base/collections';
import { blockOf, survives } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { InstanceId, Stack } from '../../model/stack';
import type { Assumptions } from '../assumptions';
import { combine, KNOWN, type Confidence } from '../confidence';
import { decided, UNTOUCHED, type Decision, type Decisions, type Reason } from '../decision';
import { presenceReason } from '../plan-reasons';
import { propagate } from '../propagate';
import { ValueOracle } from '../value-oracle';
import { Differ } from './diff';
import { Probe, type Victim } from './probe';
import type { PulumiProfile } from './profiles';
import { hclProgram, sdkProgram, type Program } from './programs';
import { oldState } from './state';

export interface PulumiContext {
  model: Model;
  profile: PulumiProfile;
  assumptions: Assumptions;
  /** The decisions of the run that the state after the apply shows. */
  witnessed?: Decisions;
}

/** The actions alone, with the resources registering in dependency order. It visits only what the change reaches. */
export function decidePulumi(context: PulumiContext): Decisions {
  const { model } = context;
  const decider = new Decider(context);
  const seeds = [...model.planned.keys(), ...model.change.instances.keys(), ...oldState(model).unsettled];
  propagate(model, seeds, (id) => {
    if (!survives(model, id)) return [];
    const victims = decider.register(id) ?? [];
    // Values pass through a data source, although nothing is done to it.
    const isPassedOn = decider.decisions.get(id) !== UNTOUCHED || blockOf(model, id).kind !== 'resource';
    return isPassedOn ? [id, ...victims.map((victim) => victim.id)] : [];
  });
  return decider.finish();
}

export class Decider {
  readonly probe: Probe;
  readonly decisions = new Map<InstanceId, Decision>();
  private readonly marked = new Map<InstanceId, Decision>();
  private readonly program: Program;
  private readonly differ: Differ;

  constructor(private readonly context: PulumiContext) {
    const { model, profile, assumptions, witnessed } = context;
    const { decisions } = this;
    this.program = profile.language === 'sdk' ? sdkProgram(model, assumptions) : hclProgram(model, assumptions);
    const { regenerates, filesNestedRightly } = this.program;
    const oracle = new ValueOracle(model, assumptions, {
      decisionOf: (id) => decisions.get(id),
      witnessed,
      regenerates,
    });
    this.probe = new Probe(model, assumptions, filesNestedRightly);
    this.differ = new Differ({ model, profile, assumptions, oracle, decisions });
  }

  /** For a replacement that is decided here, gives the dependents to delete before it, in order. */
  register(id: InstanceId): Victim[] | null {
    if (this.decisions.has(id)) return null;
    const decision = this.marked.get(id) ?? this.differ.decide(id);
    if (decision.action === 'replace') {
      const createFirst = this.program.isCreateFirst(id);
      this.decisions.set(id, decided('replace', decision.reasons, decision, createFirst));
      return this.condemn(id, combine(decision, this.program.modeGuess?.(id) ?? KNOWN), createFirst);
    }
    const doubt =
      decision.action === 'none' || decision.action === 'update' ? this.probe.passedOver.get(id) : undefined;
    this.decisions.set(id, doubt ? decided(decision.action, decision.reasons, combine(decision, doubt)) : decision);
    return null;
  }

  /** Marks the whole list at once, and gives those to delete now. */
  private condemn(root: InstanceId, confidence: Confidence, isCreateFirst: boolean): Victim[] {
    const { model, profile } = this.context;
    const treatment = isCreateFirst ? profile.createFirstDependents : null;
    if (treatment === 'ignored') return [];
    const found = this.probe.victimsOf(root, confidence, (id) => this.decisions.has(id), treatment === null);
    return found.filter((victim) => {
      const { id, source, input } = victim;
      const isKept = survives(model, id);
      const isOnlyMarked =
        treatment === 'marked' || (treatment === 'deleted-first' && (!isKept || this.program.isCreateFirst(id)));
      const attribute = attributeRead(model, victim);
      const reason: Reason = input
        ? { kind: treatment ? 'marked' : 'condemned', argument: input.path, root, source, attribute }
        : { kind: 'trigger', how: 'changed', source, attribute };
      const decision = isKept
        ? decided('replace', [reason], victim.confidence)
        : decided('delete', [{ kind: 'removed' }, reason], KNOWN);
      (isOnlyMarked ? this.marked : this.decisions).set(id, decision);
      return !isOnlyMarked;
    });
  }

  /** What never registered has left the program. */
  finish(): Decisions {
    const { model } = this.context;
    for (const id of model.change.instances.keys()) {
      if (survives(model, id) || this.decisions.has(id)) continue;
      const action = model.change.instances.get(id)?.presence === 'forgotten' ? 'forget' : 'delete';
      this.decisions.set(id, decided(action, [presenceReason(model, id)], KNOWN));
    }
    return this.decisions;
  }
}

/** The probe never knows which attribute an input reads, but an explanation should. */
function attributeRead({ instances, groups }: Stack, { id, source, input }: Victim): string | null {
  const { block } = at(instances, source);
  const origins = at(instances, id).arguments.find(({ path }) => path === input?.path)?.origins;
  return origins?.find(({ group }) => at(instances, at(at(groups, group), 0)).block === block)?.attribute ?? null;
}
