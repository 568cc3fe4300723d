import type { Analysis, Divergence } from '../../src/core/analysis/analysis';
import type { CauseGroup } from '../../src/core/analysis/explanation';
import type { Finding } from '../../src/core/analysis/findings/finding';
import type { InstanceId } from '../../src/core/model/model';
import { at } from '../../src/core/util/collections';
import { plural } from '../../src/core/util/words';
import { blockRefOf, byBlock } from '../worker/resources';
import { FEW_ROWS, resourceBranches } from './resource-branches';
import { heading, type Branch } from './rows';
import { DIVERGENCE_HEADINGS, SEVERITY_TONES } from './words';

export function differenceBranches(analysis: Analysis, divergences: Divergence[]): Branch[] {
  return Object.entries(DIVERGENCE_HEADINGS).flatMap(([kind, title]) =>
    heading(
      title,
      divergences.filter((one) => one.kind === kind).map((one) => divergenceCard(analysis, one)),
    ),
  );
}

export function divergenceCard(analysis: Analysis, { id, title, sentence, basis, instances }: Divergence): Branch {
  const subject = subjectOf(analysis, instances);
  return { key: id, look: 'card', title, subject, text: sentence, basis, selection: { kind: 'divergence', id } };
}

export function findingCard(analysis: Analysis, finding: Finding): Branch {
  const { id, title, message, basis, severity, sides, instances } = finding;
  const oneSided = sides.length < analysis.sides.length;
  return {
    key: id,
    look: 'card',
    title,
    subject: subjectOf(analysis, instances),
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

/** Each cause over what it drags along, then whatever has no cause: moves, imports and the unchanged. */
export function causeBranches(analysis: Analysis, causes: CauseGroup[], listed: InstanceId[]): Branch[] {
  const wanted = new Set(listed);
  const explained = new Set(causes.flatMap(({ instances }) => instances));
  const cards = causes.flatMap((cause): Branch[] => {
    const members = cause.instances.filter((id) => wanted.has(id));
    if (members.length === 0) return [];
    const startsOpen = causes.length === 1 || listed.length <= FEW_ROWS;
    return [{ ...causeCard(cause), children: () => resourceBranches(analysis, members), startsOpen }];
  });
  const rest = listed.filter((id) => !explained.has(id));
  return [...cards, ...heading('Other resources', resourceBranches(analysis, rest), rest.length)];
}

function subjectOf({ model }: Analysis, instances: InstanceId[]): string | undefined {
  const blocks = byBlock(model, instances);
  if (blocks.length === 0) return undefined;
  const first = at(blocks, 0);
  const { scope, name } = blockRefOf(model, first);
  const others = instances.length - first.length;
  return [
    scope && `${scope} › `,
    name,
    first.length > 1 && ` ×${first.length}`,
    others > 0 && ` and ${plural(others, 'other')}`,
  ]
    .filter(Boolean)
    .join('');
}
