/** A draft for a person to finish: what the files show, in the order in which a postmortem tells it. */
import { absenceOf } from '../../analysis/lifetime';
import { titleOf } from '../../model/lookup';
import type { Note, Notebook } from '../../model/notebook';
import type { Side } from '../../model/settings';
import type { InstanceId } from '../../model/stack';
import type { Analysis } from '../analysis';
import { causeGroups } from '../causes';
import { downtimeOf } from '../consequences';
import { describeMoment } from '../moments';
import { replaySections, type ReplayAccount, type ReplaySection } from '../replay/sections';
import { escapeMarkdown, markdownBlock, markdownCode } from './escape';
import { itemMarkdown, prose } from './markdown';
import { timelineTable } from './postmortem-timeline';
import { divergenceItem, findingItem, fixesToReport, settledBy } from './sections/items';
import { consequencesSection, cycleSection } from './sections/runs';
import { listing, type Item, type Section } from './sections/section';

const MOST_ITEMS = 25;

function list<T>(title: string, all: readonly T[], word: (each: T) => Item): Section {
  return listing(title, all, word, MOST_ITEMS);
}

/** A section's paragraphs: none when it is empty, and no heading when it has no title. */
function paragraphsOf({ title, items, omitted }: Section): string[] {
  if (items.length === 0) return [];
  const lines = [...items.map(itemMarkdown), ...(omitted ? [`- … and ${omitted} more`] : [])];
  return [...(title ? [`### ${prose(title)}`] : []), lines.join('\n')];
}

function chapter(title: string, paragraphs: string[], otherwise?: string): string[] {
  if (paragraphs.length > 0) return [`## ${title}`, ...paragraphs];
  return otherwise ? [`## ${title}`, otherwise] : [];
}

/** The reader's own words, which keep their paragraphs and stay plain text. */
function written(text: string): string[] {
  return text
    .split(/\n\s*\n/)
    .filter((paragraph) => paragraph.trim())
    .map((paragraph) => paragraph.trim().split('\n').map(escapeMarkdown).join('\\\n'));
}

function logged(accounts: ReplayAccount[], ...kinds: ReplaySection['kind'][]): Section[] {
  return accounts.flatMap(({ label, sections }) =>
    sections
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ title, items }) =>
        list(`${label}: ${title.charAt(0).toLowerCase()}${title.slice(1)}`, items, ({ text, tag, quote }) => ({
          text,
          tags: tag ? [tag] : [],
          ...(quote && { code: { language: 'text', text: quote } }),
        })),
      ),
  );
}

function causeOf(analysis: Analysis, accounts: ReplayAccount[]): Section[] {
  const groups = analysis.model.plan ? causeGroups(analysis) : [];
  return [
    list('What set the change off', groups, ({ title, summary }) => ({ text: `${title}: ${summary}` })),
    ...analysis.sides.map((side) => cycleSection(analysis.runs[side])),
    ...logged(accounts, 'failures', 'unfinished', 'races'),
  ];
}

function impactOn({ model, consequences }: Analysis, side: Side): Section[] {
  const { run, from, dataLost } = consequences[side];
  const lost = list(`${run.label}: data lost`, dataLost, ({ instance, basis }) => ({
    text: titleOf(model, instance),
    tags: [basis],
  }));
  if (from === 'log') return [lost];
  const absent = [...model.instances.keys()].filter((id) => absenceOf(run, id)?.to != null);
  const word = (id: InstanceId): Item => ({
    text: `${titleOf(model, id)} would be down for ${downtimeOf(model, run, [id]) ?? 'a while'}.`,
  });
  return [consequencesSection(model, consequences[side]), list(`${run.label}: down, as predicted`, absent, word)];
}

function assumptionsOf(analysis: Analysis, accounts: ReplayAccount[]): Section[] {
  const { guesses, uncertainties, model } = analysis;
  return [
    list('Guesses', guesses, ({ question, answer, suggested, why }) => ({
      title: question,
      text: `${answer ? 'Yes' : 'No'}${answer === suggested ? `, guessed. ${why}` : ', by the author’s choice.'}`,
    })),
    list('Not in these files', uncertainties, (each) => ({ text: each.text, details: settledBy(each.settledBy) })),
    list('Warnings', model.warnings, (text) => ({ text })),
    ...logged(accounts, 'limits'),
  ];
}

function noteParagraphs(analysis: Analysis, { text, resource, moment, hcl }: Note, index: number): string[] {
  const pins = [resource && markdownCode(resource), moment && `at ${escapeMarkdown(describeMoment(analysis, moment))}`];
  const heading = [`**Note ${index + 1}**`, ...pins.filter(Boolean)].join(' · ');
  return [heading, ...written(text), ...(hcl ? [markdownBlock(hcl, 'hcl')] : [])];
}

function opening(
  { model, headline, experiment, replays }: Analysis,
  notebook: Notebook,
  accounts: ReplayAccount[],
): string[] {
  const files = model.files.filter(({ unused }) => !unused).map(({ name }) => markdownCode(name));
  const summaries = accounts
    .filter(({ side }) => replays[side]?.status)
    .map(({ summary }) => summary)
    .filter((summary) => !headline.sentence.includes(summary));
  const tried = experiment?.changes.map(({ text }) => text).join('; ');
  return [
    `# ${escapeMarkdown(notebook.title) || 'Postmortem draft'}`,
    ...written(notebook.summary),
    ...(experiment && !experiment.onlyPace
      ? [`> **The predictions below are an experiment, not the real plan.** ${prose(tried ?? '')}`]
      : []),
    `**${prose(headline.sentence)}** (${headline.basis})`,
    ...[...summaries, ...(headline.difference ? [headline.difference] : [])].map((text) => prose(text)),
    `Drafted by Planwalk from ${files.join(', ')}. Sensitive values are removed. “Observed” is proved by a state or a log, “known” follows from the plan, and “assumed” is a guess.`,
  ];
}

/** The notebook must be masked already. */
export function postmortem(analysis: Analysis, notebook: Notebook): string {
  const { model, sides, divergences, findings } = analysis;
  const accounts = replaySections(analysis);
  const fixesOf = fixesToReport(analysis);
  const impact = [
    ...sides.flatMap((side) => impactOn(analysis, side)),
    ...logged(accounts, 'leftovers', 'absences', 'never-started'),
  ];
  const differences = [
    list('', divergences, (each) => divergenceItem(model, each)),
    ...logged(accounts, 'contradictions', 'preview'),
  ];
  const none = model.plan ? 'None found.' : 'These need the plan JSON.';
  const paragraphs = [
    ...opening(analysis, notebook, accounts),
    ...chapter('Cause', causeOf(analysis, accounts).flatMap(paragraphsOf), 'The files show none.'),
    ...chapter(
      'Timeline',
      sides.flatMap((side) => timelineTable(analysis, side, notebook.notes)),
    ),
    ...chapter(
      'Impact',
      impact.flatMap(paragraphsOf),
      'Planwalk knows of no data lost, and no replaced object is down.',
    ),
    ...chapter('Differences between the engines', differences.flatMap(paragraphsOf), none),
    ...chapter('Findings', paragraphsOf(list('', findings, (each) => findingItem(each, fixesOf))), none),
    ...chapter(
      'Notes',
      notebook.notes.flatMap((note, index) => noteParagraphs(analysis, note, index)),
    ),
    ...chapter('What this rests on', assumptionsOf(analysis, accounts).flatMap(paragraphsOf)),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
