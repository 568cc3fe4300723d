/** One report of many stacks, the worst first. */
import { SEVERITIES } from '../../analysis/findings/finding';
import { ownSides } from '../../analysis/predict';
import { plural } from '../../base/words';
import type { UnreadStack } from '../../input/stacks';
import type { Details } from '../../privacy/details';
import type { Analysis } from '../analysis';
import { headlineText, type Headline } from '../headline';
import { listing, mostFor, type Item, type Outline, type Scope } from './sections/section';
import { countsInWords, inputWarnings, NO_CHANGES, summaryOutline } from './sections/summary';

export interface AnalysedStack {
  name: string;
  analysis: Analysis;
  details: Details;
}

/** A stack's line in a list of them. */
export interface StackSummary {
  name: string;
  /** `unread` is a stack whose plan cannot be used. */
  severity: Headline['severity'] | 'unread';
  counts: string;
  message: string;
  /** How many objects are destroyed or replaced. */
  destroyed: number;
  /** Compared place by place: the greater is the worse. */
  harm: number[];
}

export function summariseStack(name: string, analysis: Analysis): StackSummary {
  const { model, headline, consequences, findings } = analysis;
  const endings = ownSides(analysis).map((side) => consequences[side]);
  const worst = (count: (ending: (typeof endings)[number]) => number): number => Math.max(0, ...endings.map(count));
  const counts = countsInWords(model);
  const destroyed = (model.plan?.counts.delete ?? 0) + (model.plan?.counts.replace ?? 0);
  return {
    name,
    severity: headline.severity,
    counts,
    message: headlineText(headline),
    destroyed,
    harm: [
      0,
      worst(({ dataLost }) => dataLost.length),
      worst(({ blocked, failures }) => Number(!!blocked || failures.length > 0)),
      worst(({ missing }) => missing.vanished.length),
      ...SEVERITIES.map((level) => findings.filter(({ severity }) => severity === level).length),
      destroyed,
      Number(counts !== NO_CHANGES),
    ],
  };
}

export function summariseUnread({ name, error }: UnreadStack): StackSummary {
  return { name, severity: 'unread', counts: 'not analysed', message: error.message, destroyed: 0, harm: [1] };
}

export function worstStackFirst<Stack extends StackSummary>(stacks: Stack[]): Stack[] {
  const compare = (a: Stack, b: Stack): number =>
    a.harm.map((harm, place) => (b.harm[place] ?? 0) - harm).find(Boolean) ??
    Number(a.name > b.name) - Number(a.name < b.name);
  return stacks.toSorted(compare);
}

/** `stacks` are the worst first. */
export function rollUpSentence(stacks: StackSummary[]): string {
  const unread = stacks.filter(({ severity }) => severity === 'unread').length;
  const worst = stacks[unread];
  const changing = stacks.slice(unread).filter(({ counts }) => counts !== NO_CHANGES).length;
  const gap = unread > 0 ? `${unread} of ${plural(stacks.length, 'stack')} could not be analysed. ` : '';
  const destroyed = stacks.reduce((sum, stack) => sum + stack.destroyed, 0);
  const destruction = destroyed > 0 ? ` ${plural(destroyed, 'object is', 'objects are')} destroyed or replaced.` : '';
  if (!worst || worst.severity === 'none')
    return `${gap}Planwalk has no finding in ${plural(stacks.length - unread, 'stack')}, of which ${plural(changing, 'changes', 'change')}.${destruction}`;
  const alike = stacks.filter(({ severity }) => severity === worst.severity).length - 1;
  const others =
    alike > 0 ? ` ${plural(alike, 'other stack has', 'other stacks have')} ${worst.severity} findings too.` : '';
  return `${gap}In ${worst.name}: ${worst.message}${others}`;
}

function stackItem({ name, severity, counts, message }: StackSummary): Item {
  const tags = severity === 'none' || severity === 'unread' ? [] : [severity];
  return { title: name, tags, text: message, details: [counts] };
}

/** A screen gives the list and the worst stack's report; the rest are for `--stack`. */
export function rollUpOutline(stacks: StackSummary[], analysed: AnalysedStack[], scope: Scope): Outline {
  const byName = new Map(analysed.map((one) => [one.name, one]));
  const isQuiet = ({ name, counts, severity }: StackSummary): boolean => {
    const model = byName.get(name)?.analysis.model;
    return counts === NO_CHANGES && severity === 'none' && !!model && inputWarnings(model).length === 0;
  };
  const [told, quiet] = [stacks.filter((one) => !isQuiet(one)), stacks.filter(isQuiet)];
  const reported = (scope.length === 'full' ? stacks : told).flatMap(({ name }) => byName.get(name) ?? []);
  const parts = reported
    .slice(0, mostFor(scope, 1))
    .map(({ name, analysis, details }) => summaryOutline(analysis, details, scope, name));
  const hint =
    parts.length < reported.length
      ? ['The worst stack’s report follows. For another’s, add `--stack NAME`; for all, `--full`.']
      : [];
  return {
    heading: plural(stacks.length, 'stack'),
    lead: { text: rollUpSentence(stacks), details: hint },
    sections: [
      {
        ...listing('Stacks, the worst first', told, stackItem, mostFor(scope, 30)),
        columns: ['Stack', 'What the apply does'] as [string, string],
      },
      { ...listing('No changes', quiet, ({ name }) => ({ text: name }), mostFor(scope)), secondary: true },
    ].flatMap((one) => (one.items.length > 0 ? { ...one, listedBy: '--full lists' } : [])),
    parts,
  };
}
