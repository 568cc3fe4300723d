import {
  at,
  groupBy,
  moduleSteps,
  plural,
  speaksPulumi,
  unique,
  worstFirst,
  type Analysis,
  type CauseGroup,
  type Divergence,
  type Finding,
  type InstanceId,
} from '../../src/core/api';
import { formatCount } from '../ui/format';
import { blockRefOf, byBlock, inScope } from '../worker/resources';
import { FEW_ROWS, resourceBranches } from './resource-branches';
import { DIVERGENCE_HEADINGS, heading, SEVERITY_TONES, type Branch } from './rows';

/** A claim that is cut down to some of its resources. Its sentences still count them all. */
export type Narrowed<Claim> = Claim & { outOf?: number };

/** "3 of its 36 resources", where it has been cut down. */
function shareOf({ instances, outOf = instances.length }: Narrowed<{ instances: InstanceId[] }>): string | undefined {
  return instances.length < outOf ? `${formatCount(instances.length)} of its ${plural(outOf, 'resource')}` : undefined;
}

/** A heading for each kind, the one with the worst harm first. Differences of order that harm nothing share one line. */
export function differenceBranches(analysis: Analysis, divergences: Divergence[]): Branch[] {
  const isFootnote = ({ kind, severity }: Divergence): boolean => kind === 'order' && severity === null;
  const cardsOf = (some: Divergence[]): Branch[] => some.map((one) => divergenceCard(analysis, one));
  const ranked = worstFirst(divergences.filter((one) => !isFootnote(one)));
  return [
    ...[...groupBy(ranked, ({ kind }) => kind)].flatMap(([kind, some]) =>
      heading(DIVERGENCE_HEADINGS[kind], cardsOf(some)),
    ),
    ...heading('Other order, no harm known', cardsOf(divergences.filter(isFootnote))).map((footnote) => ({
      ...footnote,
      startsOpen: false,
    })),
  ];
}

export function divergenceCard(analysis: Analysis, divergence: Narrowed<Divergence>): Branch {
  const { id, title, sentence, basis, severity, instances } = divergence;
  return {
    key: id,
    look: 'card',
    title,
    subject: shareOf(divergence) ?? subjectOf(analysis, instances),
    text: sentence,
    basis,
    tags: severity ? [{ tone: SEVERITY_TONES[severity], text: severity }] : [],
    selection: { kind: 'divergence', id },
  };
}

export function findingCard(analysis: Analysis, finding: Narrowed<Finding>): Branch {
  const { id, title, message, basis, severity, sides, instances } = finding;
  const oneSided = sides.length < analysis.sides.length;
  return {
    key: id,
    look: 'card',
    title,
    subject: shareOf(finding) ?? (instances.length > 1 ? plural(instances.length, 'resource') : undefined),
    text: message,
    basis,
    tags: [
      { tone: SEVERITY_TONES[severity], text: severity },
      ...(oneSided ? sides : []).map((side) => ({
        tone: 'neutral' as const,
        text: `${analysis.runs[side].label} only`,
      })),
    ],
    selection: { kind: 'finding', id },
  };
}

export function causeCard({ id, title, summary }: CauseGroup): Branch {
  return { key: id, look: 'card', title, text: summary, selection: { kind: 'cause', id } };
}

/** Each cause over what it changes, then the changes that stand alone, and the rest: moves, imports, the unchanged. */
export function causeBranches(analysis: Analysis, causes: CauseGroup[], listed: InstanceId[]): Branch[] {
  const wanted = new Set(listed);
  const spreading = causes.filter(({ instances }) => instances.length > 1);
  const cards = spreading.flatMap((cause): Branch[] => {
    const all = unique([...cause.roots, ...cause.instances]);
    const members = all.filter((id) => wanted.has(id));
    if (members.length === 0) return [];
    const startsOpen = spreading.length === 1 || listed.length <= FEW_ROWS;
    const subject = shareOf({ instances: members, outOf: all.length });
    return [{ ...causeCard(cause), subject, children: () => resourceBranches(analysis, members), startsOpen }];
  });

  const grouped = new Set(spreading.flatMap(({ instances }) => instances));
  const explained = new Set(causes.flatMap(({ instances }) => instances));
  const under = (title: string, ids: InstanceId[]): Branch[] =>
    heading(title, resourceBranches(analysis, ids), ids.length);
  const alone = listed.filter((id) => explained.has(id) && !grouped.has(id));
  const rest = listed.filter((id) => !explained.has(id));
  return [...cards, ...under('On their own', alone), ...under('Other resources', rest)];
}

/** One block by its name; more of them by their number, and the module that they share. */
function subjectOf({ model }: Analysis, instances: InstanceId[]): string | undefined {
  if (instances.length === 0) return undefined;
  if (byBlock(model, instances).length === 1) {
    const { scope, name } = blockRefOf(model, instances);
    return `${inScope(scope, name)}${instances.length > 1 ? ` ×${instances.length}` : ''}`;
  }
  const modules = unique(instances.map((id) => at(model.instances, id).moduleAddress));
  const [outermost, ...others] = unique(
    modules.map((address) => moduleSteps(address)[0]?.[speaksPulumi(model) ? 'name' : 'address']),
  );
  return `${plural(instances.length, 'resource')}${outermost && others.length === 0 ? ` in ${outermost}` : ''}`;
}
