import { at, remember, unique } from '../../base/collections';
import { ASSUMED, KNOWN } from '../../engines/confidence';
import { blockAddress, blockOf } from '../../model/lookup';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Prediction } from '../predict';
import { decisionOf, foldCases, isSome, momentOf, type Found, type Some } from './finding';
import { imposersOf } from './imposers';

interface Case {
  id: InstanceId;
  sides: Some<Side>;
  imposers: InstanceId[];
}

export interface InheritedResult extends Found<'inherited-create-first', Case> {
  /** It spreads on Pulumi alone, through a module's arguments. */
  byModule: boolean;
}

export function findInheritedCreateFirst(prediction: Prediction): InheritedResult[] {
  const { model } = prediction;
  if (!model.blocks.some(({ declaresCreateFirst }) => declaresCreateFirst)) return [];
  const byBlock = new Map<string, InstanceId[]>();
  const cases: Case[] = [];
  model.instances.forEach(({ block }, id) => {
    const imposersOn = (side: Side): InstanceId[] =>
      remember(byBlock, `${side} ${block}`, () => imposersOf(prediction, side, id));
    const sides = prediction.sides.filter((side) => {
      const { action, createFirst } = decisionOf(prediction, side, id);
      return action === 'replace' && createFirst && imposersOn(side).length > 0;
    });
    if (isSome(sides)) cases.push({ id, sides, imposers: imposersOn(sides[0]) });
  });
  const keyOf = ({ imposers, sides }: Case): string => `${blockAddress(model, at(imposers, 0))} ${sides.join()}`;
  return foldCases('inherited-create-first', cases, keyOf, (group) => {
    const [{ id, sides }] = group;
    const byModule = sides[0] === 'pulumi' && decisionOf(prediction, 'opentofu', id).action === 'replace';
    return {
      severity: byModule ? 'medium' : 'low',
      sides,
      instances: group.map((one) => one.id),
      causedBy: unique(unique(group.map((one) => one.imposers)).flat()),
      moment: momentOf(prediction, sides[0], decisionOf(prediction, sides[0], id).apply),
      byModule,
      ...(group.every((one) => blockOf(model, one.id).definedBy === 'sources') ? KNOWN : ASSUMED),
    };
  });
}
