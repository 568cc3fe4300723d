import {
  at,
  blockOf,
  changesCausedBy,
  explainDecision,
  ownFirst,
  plannedOf,
  speaksPulumi,
  survives,
  termsOf,
  type ActionKind,
  type Analysis,
  type Basis,
  type Block,
  type InstanceId,
  type Model,
  type Side,
} from '../../src/core/api';
import { divergenceCard, findingCard } from '../lists/card-branches';
import { guessView, type GuessView } from '../lists/queries';
import type { RowContent } from '../lists/rows';
import { actionKindOf, decidingRun, differingInstances, refOf, type ResourceRef } from '../worker/resources';
import { orderView, type OrderView } from './order-view';

export interface DecisionView {
  side: Side;
  label: string;
  kind: ActionKind;
  headline: string;
  basis: Basis;
  chain: { resource: ResourceRef; text: string }[];
  otherReasons: string[];
  /** What this engine changes because of it. */
  consequences: InstanceId[];
}

export interface InstanceView {
  resource: ResourceRef;
  /** Plain facts from the plan: moved, imported, guarded. */
  remarks: string[];
  decisions: DecisionView[];
  orders: OrderView[];
  differs: boolean;
  guesses: GuessView[];
  related: Related;
  checks: Block['checks'];
  /** Null for what no experiment applies to: a data source, a leftover, something on its way out. */
  trial: {
    address: string;
    blockAddress: string;
    createFirst: boolean;
    isOrderShown: boolean;
    canReplace: boolean;
  } | null;
}

export function instanceView(analysis: Analysis, id: InstanceId): InstanceView {
  const { model } = analysis;
  const sides = ownFirst(analysis);
  const instance = at(model.instances, id);
  const block = blockOf(model, id);
  const restsOn = new Set(sides.flatMap((side) => at(analysis.runs[side].decisions, id).guesses));
  const adjustable = model.plan && block.kind === 'resource' && instance.deposed === undefined;
  const planned = plannedOf(model, id);
  const replaced = (model.plan?.program ? at(analysis.runs.pulumi.decisions, id) : planned).action === 'replace';
  const createFirst = planned.action === 'replace' ? Boolean(planned.createFirst) : block.declaresCreateFirst;

  return {
    resource: refOf(model, id),
    remarks: remarksOn(model, id),
    decisions: sides.map((side) => decisionView(analysis, side, id)),
    orders: sides.map((side) => orderView(analysis, side, id)),
    differs: differingInstances(analysis).has(id),
    guesses: analysis.guesses.filter((guess) => restsOn.has(guess.id) || guess.affects.includes(id)).map(guessView),
    related: relatedTo(analysis, [id]),
    checks: block.checks && { ...block.checks, instances: block.checks.instances.toSorted(passesLast) },
    trial:
      adjustable && survives(model, id)
        ? {
            address: instance.address,
            blockAddress: block.address,
            createFirst: speaksPulumi(model) ? !block.deleteBeforeReplace : createFirst,
            isOrderShown: !speaksPulumi(model) || block.deleteBeforeReplace !== undefined,
            canReplace: instance.existed && !replaced,
          }
        : null,
  };
}

function passesLast(a: { status: string }, b: { status: string }): number {
  return Number(a.status === 'pass') - Number(b.status === 'pass');
}

function decisionView(analysis: Analysis, side: Side, id: InstanceId): DecisionView {
  const { headline, basis, chain, otherReasons } = explainDecision(analysis, side, id);
  return {
    side,
    label: decidingRun(analysis, side).label,
    kind: actionKindOf(analysis, side, id),
    headline,
    basis,
    chain: chain.map(({ instance, text }) => ({ resource: refOf(analysis.model, instance), text })),
    otherReasons,
    consequences: changesCausedBy(analysis, side, id),
  };
}

function remarksOn(model: Model, id: InstanceId): string[] {
  const instance = at(model.instances, id);
  const { rawActions, observed } = plannedOf(model, id);
  return [
    instance.previousAddress &&
      (speaksPulumi(model) ? 'An alias renames it.' : `Moved from ${instance.previousAddress}.`),
    instance.importing && 'It is being imported.',
    model.change.instances.get(id)?.presence === 'vanished' && 'The refresh found it gone.',
    instance.deposed !== undefined &&
      (model.plan?.program ? 'An earlier update left it to be deleted.' : 'A deposed object, from an earlier apply.'),
    rawActions && `The plan’s actions are ${rawActions.join(', ')}.`,
    observed === 'not-applied' && 'The state after the apply shows its step unfinished.',
    blockOf(model, id).preventDestroy && `It has \`${termsOf(model).protect}\`.`,
  ].filter((remark) => typeof remark === 'string');
}

export type Related = Record<'differences' | 'findings', RowContent[]>;

/** The differences and findings that concern any of these instances, each cut down to them. */
export function relatedTo(analysis: Analysis, instances: InstanceId[]): Related {
  const wanted = new Set(instances);
  const among = (ids: InstanceId[]): InstanceId[] => ids.filter((id) => wanted.has(id));
  return {
    differences: analysis.divergences
      .map((divergence) => ({
        ...divergence,
        instances: among(divergence.instances),
        outOf: divergence.instances.length,
      }))
      .filter((divergence) => divergence.instances.length > 0)
      .map((divergence) => divergenceCard(analysis, divergence)),
    findings: analysis.findings
      .filter((finding) => among(finding.instances).length + among(finding.causedBy).length > 0)
      .map((finding) => findingCard(analysis, finding)),
  };
}
