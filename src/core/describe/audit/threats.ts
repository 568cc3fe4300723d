import type { Threat } from '../../analysis/audit/threats';
import { at, groupBy, unique } from '../../base/collections';
import { blockTitle, propertyOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { BlockId } from '../../model/stack';
import { someOf } from '../wording';

/** The edits that would destroy one block's objects. */
export interface Exposure {
  target: BlockId;
  /** Those made in other blocks come first. */
  edits: (Pick<Threat, 'block' | 'arguments' | 'sides' | 'basis' | 'settings'> & { text: string })[];
}

export function describeThreats(stack: Model, targets: BlockId[], threats: Threat[]): Exposure[] {
  const byTarget = groupBy(threats, ({ target }) => target);
  const exposures = targets.map((target): Exposure => {
    const alike = groupBy(byTarget.get(target) ?? [], ({ block, sides }) => `${block} ${sides.join()}`);
    const edits = Array.from(alike.values(), (some) => {
      const { block, sides, basis, settings } = at(some, 0);
      const paths = unique(some.flatMap((one) => one.arguments));
      return { block, sides, basis, settings, arguments: paths, text: editInWords(stack, some, paths) };
    });
    return { target, edits: edits.sort((a, b) => Number(a.block === target) - Number(b.block === target)) };
  });
  return exposures.sort((a, b) => b.edits.length - a.edits.length);
}

function editInWords(stack: Model, threats: Threat[], paths: string[]): string {
  const { block, target, sides, settings } = at(threats, 0);
  const place = block === target ? 'its own' : `${blockTitle(stack, block)}:`;
  const properties = paths.map((path) => propertyOf(stack, at(at(stack.blocks, block).instances, 0), path));
  const has = (kind: Threat['kind']): boolean => threats.some((one) => one.kind === kind);
  const edits = has('update') ? 'any edit' : paths.length ? someOf(properties, 'or') : 'replacement';
  const engine =
    sides.length > 1 || settings.only
      ? ''
      : `, on ${sides[0] === 'pulumi' ? 'Pulumi' : (stack.plan?.tool ?? 'OpenTofu')} only`;
  return `${place} ${edits}${engine}`;
}
