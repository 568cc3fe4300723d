/** The tree that the graph and the timeline fold along. It is built lazily, so a closed fold costs one pass. */
import {
  at,
  blockOf,
  groupBy,
  inModule,
  perObject,
  shownRun,
  unique,
  type Analysis,
  type InstanceId,
} from '../../../src/core/api';
import { thinCrowd } from './crowds';
import { depthsOf } from './dependencies';
import { makeFold, type Fold } from './fold';
import { actionMarksOf } from './marks';
import { modulePathsOf, type ModuleStep } from './module-paths';

export interface Folding {
  analysis: Analysis;
  unfolded: Readonly<Record<string, boolean>>;
  /** An instance that gets a node of its own, whatever it is folded into. */
  pinned: InstanceId | null;
  /** How much an instance deserves to be seen. */
  interest(instance: InstanceId): number;
}

/** The root, one module instance, or several alike. */
interface Scope {
  key: string;
  address: string;
  depth: number;
}

export function foldInstances(folding: Folding, instances: InstanceId[]): Fold[] {
  return foldScope(folding, { key: '', address: '', depth: 0 }, instances);
}

function foldScope(folding: Folding, scope: Scope, instances: InstanceId[]): Fold[] {
  const { model } = folding.analysis;
  const paths = modulePathsOf(model);
  const folds = [...groupBy(instances, (id) => at(paths, id)[scope.depth]?.call)].flatMap(([call, members]) =>
    call === undefined
      ? [...groupBy(members, (id) => at(model.instances, id).block).values()].flatMap((ids) =>
          foldBlock(folding, scope, ids),
        )
      : foldCall(folding, scope, members),
  );
  return thinCrowd(folds, scope.key, {
    interest: folding.interest,
    depth: (id) => at(depthsOf(folding.analysis), id),
  });
}

/** Instances fold together only if each engine treats them alike, so that a node tells the truth about all of them. */
const treatmentsOf = perObject((analysis: Analysis): string[] => {
  const marks = actionMarksOf(analysis);
  const runs = analysis.sides.map((side) => shownRun(analysis, side));
  return analysis.model.instances.map(
    ({ block, deposed }, id) =>
      `${block} ${runs.map((run) => at(run.decisions, id).action).join()} ${marks.get(id)} ${Boolean(deposed)}`,
  );
});

/** The instances of a module call in which the same things happen read as one pattern. */
function foldCall(folding: Folding, scope: Scope, instances: InstanceId[]): Fold[] {
  const { model } = folding.analysis;
  const paths = modulePathsOf(model);
  const members = [...groupBy(instances, (id) => at(at(paths, id), scope.depth))].map(([step, ids]) => ({ step, ids }));
  const keyOf = ({ step }: { step: ModuleStep }): string => `${scope.key}/m${step.number}`;
  const patternOf = ({ ids }: { ids: InstanceId[] }): string =>
    members.length === 1
      ? ''
      : unique(ids.map((id) => at(treatmentsOf(folding.analysis), id)))
          .sort()
          .join();

  const fold = (key: string, alike: typeof members, leftBehind = false): Fold => {
    const { step } = at(alike, 0);
    const address = inModule(scope.address, alike.length === 1 ? step.text : `${step.call}[*]`);
    const ids = alike.flatMap((member) => member.ids);
    return makeFold({
      key,
      kind: 'module',
      type: 'module',
      name: (alike.length === 1 ? step.text : step.call).slice('module.'.length),
      title: address,
      instances: ids,
      times: alike.length,
      leftBehind,
      members: alike.length === 1 ? [] : alike.map((member) => ({ key: keyOf(member), label: member.step.text })),
      divide: () => foldScope(folding, { key, address, depth: scope.depth + 1 }, ids),
    });
  };

  return [...groupBy(members, patternOf).values()].flatMap((alike) => {
    const apart = groupBy(alike, (member) => folding.unfolded[keyOf(member)] === true || holdsPin(folding, member.ids));
    const rest = apart.get(false) ?? [];
    return [
      ...(apart.get(true) ?? []).map((member) => fold(keyOf(member), [member])),
      ...(rest.length > 0
        ? [fold(rest.length === 1 ? keyOf(at(rest, 0)) : `${keyOf(at(alike, 0))}*`, rest, rest.length < alike.length)]
        : []),
    ];
  });
}

function holdsPin({ pinned }: Folding, instances: InstanceId[]): boolean {
  return pinned !== null && instances.includes(pinned);
}

function foldBlock(folding: Folding, scope: Scope, instances: InstanceId[]): Fold[] {
  const { model } = folding.analysis;
  const { type, name, providerName } = blockOf(model, at(instances, 0));
  const blockKey = `${scope.key}/b${at(model.instances, at(instances, 0)).block}`;
  const ownName = (id: InstanceId): string => {
    const { key, deposed } = at(model.instances, id);
    return `${name}${key === undefined ? '' : `[${JSON.stringify(key)}]`}${deposed ? ` (deposed ${deposed})` : ''}`;
  };
  const fold = (key: string, text: string, ids: InstanceId[], divide?: () => Fold[]): Fold =>
    makeFold({
      key,
      kind: 'block',
      type,
      provider: providerName,
      name: text,
      title: inModule(scope.address, `${type}.${text}`),
      instances: ids,
      divide,
    });
  const byName = (key: string, ids: InstanceId[]): Fold => {
    const named = [...groupBy(ids, ownName)];
    const leaves = (): Fold[] => named.map(([text, same]) => fold(`${key}/i${at(same, 0)}`, text, same));
    return named.length === 1 ? fold(key, at(named, 0)[0], ids) : fold(key, name, ids, () => thinCrowd(leaves(), key));
  };

  const treatments = [...groupBy(instances, (id) => at(treatmentsOf(folding.analysis), id)).values()];
  return treatments.flatMap((ids, index) => {
    const key = index === 0 ? blockKey : `${blockKey}.${index}`;
    const { pinned } = folding;
    if (pinned === null || ids.length === 1 || folding.unfolded[key] || !ids.includes(pinned))
      return [byName(key, ids)];
    const others = ids.filter((id) => id !== pinned);
    return [byName(`${key}/i${pinned}`, [pinned]), byName(key, others)];
  });
}
