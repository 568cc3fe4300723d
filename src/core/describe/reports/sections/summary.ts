/** The report of `planwalk analyze`: the answer first, then what it rests on. */
import { altersPlan, ownFirst, ownSides } from '../../../analysis/predict';
import { plural } from '../../../base/words';
import type { Model } from '../../../model/model';
import type { PlannedAction } from '../../../model/plan';
import { shownRun, type Analysis } from '../../analysis';
import { causeGroups } from '../../causes';
import type { Divergence } from '../../divergences';
import { describeCaveats } from '../../limits';
import { replaySections } from '../../replay/sections';
import { someOf } from '../../wording';
import {
  divergenceItem,
  findingItem,
  fixesToReport,
  guessItem,
  settledBy,
  withoutRepeats,
  type FixesOf,
} from './items';
import { consequencesSection, cycleSection, orderSection } from './runs';
import { listing, type Outline, type Section } from './section';

const COUNTED: [PlannedAction, string][] = [
  ['replace', 'replaced'],
  ['create', 'created'],
  ['update', 'updated'],
  ['delete', 'destroyed'],
  ['forget', 'removed from state'],
  ['read', 'read'],
  ['invoke', 'invoked'],
];

export function titleOfPlan({ files }: Model): string {
  return (
    (files.find(({ kind }) => kind === 'plan') ?? files.find(({ kind }) => kind === 'pulumi-preview') ?? files[0])
      ?.name ?? 'Planwalk'
  );
}

function headingOf(model: Model): string {
  const [name, { plan }] = [titleOfPlan(model), model];
  if (!plan) return name;
  const counts = COUNTED.flatMap(([action, word]) =>
    plan.counts[action] > 0 ? plural(plan.counts[action], word, word) : [],
  );
  const tool = plan.program
    ? `Pulumi ${model.recordings.preview ? 'preview' : 'stack'}`
    : [plan.tool, plan.version].filter(Boolean).join(' ');
  return [name, tool, counts.join(', ') || 'no changes'].join(' · ');
}

/** Some files that were set aside have a warning of their own already. */
export function inputWarnings({ warnings, files }: Model): string[] {
  const unmentioned = files.filter(({ name, unused }) => unused && !warnings.some((each) => each.startsWith(name)));
  return [...warnings, ...unmentioned.map(({ name, unused }) => `${name} was set aside. ${unused}`)];
}

function noticeSection({ model, runs, sides }: Analysis): Section {
  const notices = [...inputWarnings(model), ...sides.flatMap((side) => describeCaveats(model, runs[side]))];
  return listing('Take note', notices, (text) => ({ text }));
}

function experimentSection({ experiment, runs, sides }: Analysis): Section {
  const title = 'This is an experiment, not the real plan';
  if (!experiment || experiment.onlyPace) return { title, items: [] };

  const changes = listing(title, experiment.changes, ({ text, hcl, command }) => ({
    text,
    details: command ? [`For real: \`${command}\``] : [],
    ...(hcl && { code: { language: 'hcl', text: hcl } }),
  }));
  const effects = sides.map((side) => {
    const { real, tried } = experiment.effects[side];
    return { text: `${runs[side].label}: ${tried} (the real plan: ${real})` };
  });
  return { ...changes, count: 0, items: [...changes.items, ...effects] };
}

function recordedSections(analysis: Analysis): Section[] {
  return replaySections(analysis).flatMap(({ label, file, summary, remarks, sections }) => [
    { title: `${label}, from ${file}`, items: [summary, ...remarks].map((text) => ({ text })) },
    ...sections.map(({ kind, title, items }) => ({
      ...listing(`${label}: ${title}`, items, ({ text, tag, quote }) => ({
        text,
        tags: tag ? [tag] : [],
        ...(quote && { code: { language: 'text', text: quote } }),
      })),
      secondary: kind !== 'failures' && kind !== 'leftovers',
    })),
  ]);
}

const MOST_IN_FULL = 3;

function alikeMerged(sections: Section[]): Section[] {
  const [first, second] = sections;
  const isAlike = first && second && JSON.stringify(first.items) === JSON.stringify(second.items);
  return isAlike ? [{ ...first, title: 'What both engines leave behind' }] : sections;
}

/** Those that harm nothing are a footnote. */
function differenceSection({ model, divergences }: Analysis, fixesOf: FixesOf): Section {
  const isHarmless = ({ kind, severity }: Divergence): boolean => kind === 'order' && severity === null;
  const harmless = divergences.filter(isHarmless);
  // One alone is worth its sentence.
  const told = harmless.length > 1 ? divergences.filter((one) => !isHarmless(one)) : divergences;
  const section = listing('Differences', told, (each, place) =>
    divergenceItem(model, each, place < MOST_IN_FULL ? fixesOf : undefined),
  );
  const footnote = {
    text: `${plural(harmless.length, 'difference')} in order ${harmless.length > 1 ? 'harm' : 'harms'} nothing that Planwalk knows of: ${someOf(harmless.map(({ title }) => title))}.`,
  };
  return harmless.length > 1 ? { ...section, count: divergences.length, items: [...section.items, footnote] } : section;
}

const AUDIT_HINT = 'That says nothing of the next replacement. To see what each would destroy, run `planwalk audit`.';

/** Nothing is created or destroyed, so the plan shows little of how the stack behaves. */
export function isQuiet({ model: { plan, instances }, settings }: Pick<Analysis, 'model' | 'settings'>): boolean {
  return (
    !!plan &&
    instances.length > 0 &&
    !altersPlan(settings) &&
    plan.counts.create + plan.counts.replace + plan.counts.delete === 0
  );
}

export function summaryOutline(analysis: Analysis, triesAllFixes = false): Outline {
  const { model, headline, consequences, runs } = analysis;
  const sides = ownFirst(analysis);
  const fixesOf = fixesToReport(analysis, triesAllFixes);
  const predicted = ownSides(analysis).filter((side) => consequences[side].from === 'prediction');
  const causes = model.plan ? causeGroups(analysis) : [];
  const uncertain = listing('What these files do not show', analysis.uncertainties, (each) => ({
    text: each.text,
    details: settledBy(each.settledBy),
  }));
  // The worst are told in full. `planwalk why` does that for any.
  const findings = listing('Findings', analysis.findings, (each, place) =>
    findingItem(each, place < MOST_IN_FULL || each.severity === 'high' ? fixesOf : undefined),
  );
  const shownFixes = new Set<string>();
  const settling = new Set(analysis.uncertainties.map(({ settledBy: advice }) => advice?.file));
  const guesses = listing(
    'Guesses',
    analysis.guesses,
    (each) => guessItem(each, !settling.has(each.settledBy?.file)),
    5,
  );
  const sections = [
    experimentSection(analysis),
    noticeSection(analysis),
    ...sides.map((side) => cycleSection(runs[side])),
    ...recordedSections(analysis),
    ...alikeMerged(predicted.map((side) => consequencesSection(model, consequences[side]))),
    ...[findings, differenceSection(analysis, fixesOf)].map((section) => ({
      ...section,
      items: withoutRepeats(section.items, shownFixes),
    })),
    listing('Root causes', causes, ({ title, summary }) => ({ text: `${title}: ${summary}` })),
    { ...guesses, secondary: true },
    { ...uncertain, secondary: true },
    ...sides.map((side) => orderSection(model, shownRun(analysis, side))),
  ];
  return {
    heading: headingOf(model),
    lead: {
      text: headline.sentence,
      tags: [...(analysis.experiment?.onlyPace === false ? ['experiment'] : []), headline.basis],
      details: headline.difference ? [headline.difference] : isQuiet(analysis) ? [AUDIT_HINT] : [],
    },
    sections: sections.filter(({ items }) => items.length > 0),
  };
}
