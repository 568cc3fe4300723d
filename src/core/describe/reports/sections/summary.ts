/** The report of `planwalk analyze`: the answer first, then what it rests on. */
import type { Totals } from '../../../analysis/experiment';
import { shownRun } from '../../../analysis/results';
import { formatSeconds, plural } from '../../../base/words';
import type { Model } from '../../../model/model';
import type { PlannedAction } from '../../../model/plan';
import type { Analysis } from '../../analysis';
import { causeGroups } from '../../causes';
import { describeCaveats } from '../../limits';
import { replaySections } from '../../replay/sections';
import { divergenceItem, findingItem, guessItem, settledBy } from './items';
import { aftermathSection, cycleSection, orderSection } from './runs';
import { listing, type Outline, type Section } from './section';

const COUNTED: [PlannedAction, string][] = [
  ['replace', 'replaced'],
  ['create', 'created'],
  ['update', 'updated'],
  ['delete', 'deleted'],
  ['forget', 'forgotten'],
  ['read', 'read'],
];

function headingOf({ plan, files }: Model): string {
  const name = (files.find(({ kind }) => kind === 'plan') ?? files[0])?.name ?? 'Planwalk';
  if (!plan) return name;
  const counts = COUNTED.flatMap(([action, word]) =>
    plan.counts[action] > 0 ? plural(plan.counts[action], word, word) : [],
  );
  return [name, [plan.tool, plan.version].filter(Boolean).join(' '), counts.join(', ') || 'no changes'].join(' · ');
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
  const totals = ({ replacements, secondsAbsent, duration }: Totals): string =>
    `${plural(replacements, 'replacement')}, ${formatSeconds(secondsAbsent)} absent, ${formatSeconds(duration)} in all`;
  const changes = listing(title, experiment.changes, ({ text, hcl, command }) => ({
    text,
    details: command ? [`For real: \`${command}\``] : [],
    ...(hcl && { code: { language: 'hcl', text: hcl } }),
  }));
  const effects = sides.map((side) => {
    const { real, tried } = experiment.effects[side];
    return { text: `${runs[side].label}: ${totals(tried)} (the real plan: ${totals(real)})` };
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

/** The weightiest come first. The rest go without evidence and remedy, which `planwalk why` gives. */
function tapered(section: Section): Section {
  const items = section.items.map(({ title, tags, text, ...more }, index) => ({
    title,
    tags,
    text,
    ...(index < MOST_IN_FULL && more),
  }));
  return { ...section, items };
}

export function summaryOutline(analysis: Analysis): Outline {
  const { model, verdict, sides, runs } = analysis;
  const causes = model.plan ? causeGroups(analysis) : [];
  const uncertain = listing('What these files do not show', analysis.uncertainties, (each) => ({
    text: each.text,
    details: settledBy(each.settledBy),
  }));
  const sections = [
    experimentSection(analysis),
    noticeSection(analysis),
    ...sides.map((side) => cycleSection(runs[side])),
    ...recordedSections(analysis),
    ...sides.map((side) => aftermathSection(model, runs[side])),
    listing('Root causes', causes, ({ title, summary }) => ({ text: `${title}: ${summary}` })),
    tapered(listing('Differences', analysis.divergences, (each) => divergenceItem(model, each))),
    tapered(listing('Findings', analysis.findings, findingItem)),
    { ...listing('Guesses', analysis.guesses, guessItem, 5), secondary: true },
    { ...uncertain, secondary: true },
    ...sides.map((side) => orderSection(model, shownRun(analysis, side))),
  ];
  return {
    heading: headingOf(model),
    lead: {
      text: verdict.sentence,
      tags: analysis.experiment?.onlyPace === false ? ['experiment', verdict.basis] : [verdict.basis],
    },
    sections: sections.filter(({ items }) => items.length > 0),
  };
}
