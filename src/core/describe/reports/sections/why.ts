/** The report of `planwalk why`: what each engine does to one resource, and its reasons. */
import { consequencesOf } from '../../../analysis/causes';
import { absenceOf, overlapOf } from '../../../analysis/lifetime';
import { at, groupBy } from '../../../base/collections';
import { formatSeconds } from '../../../base/words';
import type { Run } from '../../../engines/run';
import { nameOf } from '../../../model/lookup';
import type { Side } from '../../../model/settings';
import type { InstanceId } from '../../../model/stack';
import type { Analysis } from '../../analysis';
import { explainStart } from '../../captions';
import { explainDecision } from '../../causes';
import { divergenceItem, findingItem, guessItem, nameInstances } from './items';
import { listing, MOST_ITEMS, type Item, type Outline, type Section } from './section';

/** A long chain keeps its first cause and its last links. */
function shortened(lines: string[]): string[] {
  if (lines.length <= MOST_ITEMS) return lines;
  return [...lines.slice(0, 3), `… ${lines.length - MOST_ITEMS + 1} more links …`, ...lines.slice(4 - MOST_ITEMS)];
}

function stepItems(analysis: Analysis, run: Run, id: InstanceId): Item[] {
  const { apply, remove } = at(run.decisions, id);
  const indexes = [apply, remove].filter((index) => index !== null).toSorted((a, b) => a - b);
  return indexes.map((index) => {
    const { id: name, start } = at(run.steps, index);
    return {
      title: start === null ? name : `${name}, at ${formatSeconds(start)}`,
      text: explainStart(analysis, run, index),
    };
  });
}

function spanItems(state: string, span: { from: number; to: number | null } | null): Item[] {
  if (!span) return [];
  return [
    {
      text:
        span.to === null ? `${state} when the run ends.` : `${state} for about ${formatSeconds(span.to - span.from)}.`,
    },
  ];
}

function decisionSection(analysis: Analysis, side: Side, id: InstanceId): Section {
  const { model, runs } = analysis;
  const { headline, basis, chain, otherReasons } = explainDecision(analysis, side, id);
  const links = shortened(chain.map(({ instance, text }) => `${nameOf(model, instance)}: ${text}`));
  const consequences = consequencesOf(analysis, side, id).filter((other) => other !== id);
  return {
    title: runs[side].label,
    items: [
      { text: headline, tags: [basis], details: links.map((link, index) => (index === 0 ? link : `→ ${link}`)) },
      ...(otherReasons.length > 0 ? [{ text: 'Other reasons:', details: otherReasons.slice(0, MOST_ITEMS) }] : []),
      ...stepItems(analysis, runs[side], id),
      ...spanItems('It is absent', absenceOf(runs[side], id)),
      ...spanItems('Both the old and the new object exist', overlapOf(runs[side], id)),
      ...(consequences.length > 0 ? [{ text: `Its change carries on to ${nameInstances(model, consequences)}.` }] : []),
    ],
  };
}

function whyOutline(analysis: Analysis, id: InstanceId): Outline {
  const { model, sides } = analysis;
  const divergences = analysis.divergences.filter(({ instances }) => instances.includes(id));
  const findings = analysis.findings.filter(
    ({ instances, causedBy }) => instances.includes(id) || causedBy.includes(id),
  );
  const guesses = analysis.guesses.filter(({ affects, subjects }) => affects.includes(id) || subjects.includes(id));
  const sections = [
    ...sides.map((side) => decisionSection(analysis, side, id)),
    listing('Differences', divergences, (each) => divergenceItem(model, each)),
    listing('Findings', findings, findingItem),
    listing('Guesses', guesses, guessItem),
  ];
  return {
    heading: nameOf(model, id),
    lead: { text: sides.map((side) => `${explainDecision(analysis, side, id).headline}.`).join(' ') },
    sections: sections.filter(({ items }) => items.length > 0),
  };
}

/** The instances of a block mostly share an action, so the first with each speaks for the rest. */
export function whyOutlines(analysis: Analysis, ids: readonly InstanceId[]): Outline[] {
  const decisionOf = (id: InstanceId): string =>
    analysis.sides
      .map((side) => at(analysis.runs[side].decisions, id))
      .map(({ action, reasons }) => `${action} ${reasons[0]?.kind}`)
      .join();
  return [...groupBy(ids, decisionOf).values()].map((alike) => {
    const outline = whyOutline(analysis, at(alike, 0));
    const others = alike.length > 1 ? [`The same happens to ${nameInstances(analysis.model, alike.slice(1))}.`] : [];
    return { ...outline, lead: { text: [outline.lead.text, ...others].join(' ') } };
  });
}
