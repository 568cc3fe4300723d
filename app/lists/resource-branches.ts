import {
  at,
  blockOf,
  groupBy,
  ownFirst,
  plural,
  speaksPulumi,
  withoutKeys,
  type Analysis,
  type InstanceId,
} from '../../src/core/api';
import { selectionOf } from '../session/view';
import { laneName } from '../timeline/words';
import { ACTION_KINDS, ACTION_WORDS } from '../ui/action-words';
import {
  actionKindOf,
  blockRefOf,
  byBlock,
  decidingRun,
  differingInstances,
  refOf,
  scopeOf,
} from '../worker/resources';
import type { Branch, RowContent } from './rows';

/** Up to this many rows read faster than folds do. */
export const FEW_ROWS = 16;

/** Instances folded by module pattern, then by block. */
export function resourceBranches(analysis: Analysis, instances: InstanceId[]): Branch[] {
  const { model } = analysis;
  if (instances.length <= FEW_ROWS) return instances.map((id) => instanceBranch(analysis, id));
  const byModule = groupBy(instances, (id) => blockOf(model, id).module);
  const startsOpen = byModule.size === 1 || byBlock(model, instances).length <= FEW_ROWS;

  return [...byModule].flatMap(([module, members]): Branch[] => {
    const children = (): Branch[] => byBlock(model, members).map((ids) => blockBranch(analysis, ids));
    if (module === null) return children();
    const title = scopeOf(model, members);
    const address = speaksPulumi(model) ? title : withoutKeys(at(model.instances, at(members, 0)).moduleAddress);
    return [{ ...summaryOf(analysis, address, members), title, children, startsOpen }];
  });
}

function blockBranch(analysis: Analysis, instances: InstanceId[]): Branch {
  if (instances.length === 1) return { ...instanceBranch(analysis, at(instances, 0)), scope: undefined };
  const { address, name } = blockRefOf(analysis.model, instances);
  const children = (): Branch[] => instances.map((id) => instanceBranch(analysis, id));
  return { ...summaryOf(analysis, address, instances), title: name, children };
}

export function instanceBranch(analysis: Analysis, id: InstanceId): Branch {
  const { address, scope, name } = refOf(analysis.model, id);
  const { previousAddress, importing } = at(analysis.model.instances, id);
  const verbOn = (side: Analysis['sides'][number]): string => ACTION_WORDS[actionKindOf(analysis, side, id)].verb;
  const tags: RowContent['tags'] = [];
  const [own = 'opentofu', other] = ownFirst(analysis);
  if (other && differingInstances(analysis).has(id))
    tags.push({ tone: 'difference', text: `${laneName(analysis.runs[other].label)} ${verbOn(other).split(' (')[0]}` });
  if (previousAddress) tags.push({ tone: 'neutral', text: 'moved' });
  if (importing) tags.push({ tone: 'neutral', text: 'imported' });

  return {
    key: address,
    look: 'resource',
    title: name,
    scope: [scope, previousAddress && !speaksPulumi(analysis.model) && `was ${previousAddress}`]
      .filter(Boolean)
      .join(' · '),
    spoken: `${address}: ${analysis.sides.map((side) => `${decidingRun(analysis, side).label} ${verbOn(side)}`).join('; ')}`,
    decision: actionKindOf(analysis, own, id),
    tags,
    selection: { kind: 'instance', instance: id },
  };
}

function summaryOf(analysis: Analysis, address: string, instances: InstanceId[]): Omit<RowContent, 'title'> {
  const own = at(ownFirst(analysis), 0);
  const kinds = groupBy(instances, (id) => actionKindOf(analysis, own, id));
  const present = ACTION_KINDS.filter((kind) => kinds.has(kind));
  const tally = present.map((kind) => `${kinds.get(kind)?.length} ${ACTION_WORDS[kind].done}`);
  const differing = instances.filter((id) => differingInstances(analysis).has(id)).length;
  const tags = differing > 0 ? [{ tone: 'difference' as const, text: plural(differing, 'differs', 'differ') }] : [];
  return {
    key: address,
    look: 'resource',
    spoken: `${address}: ${[...tally, ...tags.map(({ text }) => text)].join(', ')}`,
    decision: present[0],
    count: instances.length,
    tags,
    selection: selectionOf(address, instances),
  };
}
