/** The reverse question: which edits, anywhere, would destroy a resource? It decides each edit, and schedules none. */
import { at, groupBy, own, pushTo, unique } from '../../base/collections';
import { reach } from '../../base/graph';
import { overlaps } from '../../base/paths';
import { Assumptions } from '../../engines/assumptions';
import { KNOWN, type Confidence } from '../../engines/confidence';
import { UNTOUCHED } from '../../engines/decision';
import { changeForces } from '../../engines/forcing';
import { BlockGraph } from '../../model/block-graph';
import type { Model } from '../../model/model';
import { SIDES, withEdits, type Settings, type Side } from '../../model/settings';
import type { BlockId } from '../../model/stack';
import { weakest } from '../findings/finding';
import { vanishing } from '../findings/stale-dependent';
import { appliedStack, decide, engineFor, planExperiments } from '../predict';

/** Edits to one block that have the same effect. */
export interface Probe {
  block: BlockId;
  /** `replace` is any replacement, `change` an edit of one argument that others read, and `update` any other edit. */
  kind: 'replace' | 'change' | 'update';
  arguments: string[];
  /** These play it. */
  settings: Settings;
}

export interface Threat extends Probe, Confidence {
  target: BlockId;
  sides: Side[];
}

/** The written arguments that replace it, and those of which the files do not say. */
export function forcingArguments(stack: Model, block: BlockId): { sure: string[]; perhaps: string[] } {
  const { written, instances } = at(stack.blocks, block);
  const answers = written.map((path) => ({
    path,
    ...changeForces(stack, new Assumptions({}), at(instances, 0), path),
  }));
  const isIgnored = (path: string): boolean =>
    at(stack.instances, at(instances, 0)).arguments.some((one) => one.ignored && one.path === path);
  const pathsIf = (test: (answer: (typeof answers)[0]) => boolean): string[] =>
    answers.flatMap((answer) => (test(answer) && !isIgnored(answer.path) ? answer.path : []));
  return {
    sure: pathsIf(({ forces }) => forces),
    perhaps: pathsIf(({ forces, basis }) => !forces && basis === 'assumed'),
  };
}

/** The edits that could reach these blocks. `base` has `afterApply` set. */
export function probesFor(given: Model, base: Settings, targets: BlockId[]): Probe[] {
  const stack = appliedStack(given, base);
  const graph = new BlockGraph(stack.blocks);
  const held = new Map<BlockId, BlockId[]>();
  for (const { holder, target } of stack.names().holds)
    pushTo(held, at(stack.instances, holder).block, at(stack.instances, target).block);
  const upstream = reach(targets, (node) => [...graph.waitsOf(node), ...(held.get(node) ?? [])]);
  return [...upstream].flatMap((block) =>
    stack.blocks[block]?.instances.some((id) => at(stack.instances, id).existed) ? probesOf(stack, base, block) : [],
  );
}

function probesOf(stack: Model, base: Settings, block: BlockId): Probe[] {
  const { address, written, kind, type, instances } = at(stack.blocks, block);
  const derivedFrom = own(stack.catalog, type)?.derivedFrom;
  const read = unique(
    instances.flatMap((id) =>
      Object.entries(at(stack.instances, id).attributes).flatMap(([name, { configured, shape }]) =>
        configured ? name : (own(derivedFrom, name) ?? shape?.builtFrom ?? []),
      ),
    ),
  );
  const forcing = kind === 'resource' ? forcingArguments(stack, block).sure : [];
  const kindOf = (path: string): string =>
    read.some((name) => overlaps(name, path)) ? `change ${path}` : forcing.includes(path) ? 'replace' : 'update';
  const classes = groupBy(written, kindOf);
  const changing = ([argument = '']: string[]): Settings => withEdits(base, [{ kind: 'change', address, argument }]);
  const replacing: Probe = {
    block,
    kind: 'replace',
    arguments: classes.get('replace') ?? [],
    settings: { ...base, replace: [address] },
  };
  return [
    ...(kind === 'resource' ? [replacing] : []),
    ...[...classes].flatMap(([name, paths]): Probe[] =>
      name === 'replace'
        ? []
        : [{ block, kind: name === 'update' ? 'update' : 'change', arguments: paths, settings: changing(paths) }],
    ),
  ];
}

export function threatsFrom(given: Model, probe: Probe, targets: BlockId[]): Threat[] {
  const { guesses, only } = probe.settings;
  const assumptions = new Assumptions(guesses);
  const model = planExperiments(given, probe.settings, assumptions);
  const decisions = decide(model, engineFor(given, probe.settings), assumptions);
  const destroyers = (only ? [only] : SIDES).map((side) => {
    const decisionAt = (id: number): typeof UNTOUCHED => decisions[side].get(id) ?? UNTOUCHED;
    const swept = vanishing(model, decisionAt);
    const destroying = (id: number): Confidence[] => {
      const cause = decisionAt(swept.get(id)?.parent ?? id);
      return cause.action === 'replace' ? [cause] : [];
    };
    return { side, destroying };
  });
  return targets.flatMap((target) => {
    const found = destroyers.flatMap(({ side, destroying }) => {
      const [confidence] = at(model.blocks, target).instances.flatMap(destroying);
      return confidence ? { side, confidence } : [];
    });
    const confidence = weakest([KNOWN, ...found.slice(0, 1).map((one) => one.confidence)]);
    return found.length ? { ...probe, target, sides: found.map(({ side }) => side), ...confidence } : [];
  });
}
