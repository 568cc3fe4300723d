/** The table of what is destroyed or replaced. */
import { mainReason } from '../../../analysis/causes';
import { ownSides } from '../../../analysis/predict';
import { traitsAt } from '../../../analysis/traits';
import { at, groupBy } from '../../../base/collections';
import { capitalise, plural } from '../../../base/words';
import { changeInBrief } from '../../../diff/lines';
import { selectRows } from '../../../diff/telling';
import { hasSource } from '../../../engines/decision';
import { blockOf, propertyOf, titleOf } from '../../../model/lookup';
import type { Model } from '../../../model/model';
import type { Side } from '../../../model/settings';
import type { InstanceId } from '../../../model/stack';
import type { Details } from '../../../privacy/details';
import type { Analysis } from '../../analysis';
import { causeGroups, explainDecision, type CauseGroup } from '../../causes';
import { instancesOf } from '../../consequences';
import { reasonInWords } from '../../reasons';
import { engineName } from '../../wording';
import { mostFor, type Item, type Scope, type Section, type ValueChange } from './section';

const MOST_VALUES = 3;
const LONGEST_VALUE = 48;
const MOST_UNFOLDED = 8;
const MOST_ON_A_SCREEN = 6;

interface Doomed {
  id: InstanceId;
  side: Side;
  tags: string[];
  losesData: boolean;
  cause: CauseGroup | undefined;
}

function doomedIn(analysis: Analysis): Doomed[] {
  const { model, runs, consequences } = analysis;
  const sides = ownSides(analysis);
  const lost = new Set(sides.flatMap((side) => instancesOf(consequences[side].dataLost)));
  const causes = new Map(causeGroups(analysis).flatMap((cause) => cause.instances.map((id) => [id, cause])));
  return [...model.instances.keys()].flatMap((id) => {
    const destroying = sides.filter((side) => ['replace', 'delete'].includes(at(runs[side].decisions, id).action));
    const [side] = destroying;
    if (!side) return [];
    const { action, createFirst } = at(runs[side].decisions, id);
    const verb = action === 'delete' ? 'destroyed' : createFirst ? 'replaced, new one first' : 'replaced';
    const where = destroying.length < sides.length ? ` on ${engineName(runs[side])} only` : '';
    const tags = [verb + where, ...(lost.has(id) ? ['loses data'] : [])];
    return { id, side, tags, losesData: lost.has(id), cause: causes.get(id) };
  });
}

function forcingValues(model: Model, details: Details, id: InstanceId): ValueChange[] {
  const rows = selectRows(details.valuesOf(id, false), { action: 'replace' }).shown.filter(({ forces }) => forces);
  return rows.map((row) => {
    const [before, after] = changeInBrief(row, LONGEST_VALUE);
    return { path: propertyOf(model, id, row.path), before, after };
  });
}

/** All that is new is one group of causes, so there the chain says which. */
function firstCause(analysis: Analysis, { id, side, cause }: Doomed): string | undefined {
  const { model } = analysis;
  const [link] = explainDecision(analysis, side, id).chain;
  const isMixed = cause?.roots.some((root) => blockOf(model, root) !== blockOf(model, at(cause.roots, 0)));
  return cause && !isMixed ? cause.title : link && `${titleOf(model, link.instance)}: ${link.text}`;
}

function rowItem(analysis: Analysis, details: Details, alike: Doomed[], namesCause: boolean): Item {
  const { model, runs } = analysis;
  const { id, side, tags } = at(alike, 0);
  const reason = mainReason(at(runs[side].decisions, id));
  const why = reason ? reasonInWords(model, runs[side].decisions, id, reason) : '';
  const values = side === ownSides(analysis)[0] ? forcingValues(model, details, id) : [];
  const more = values.length > MOST_VALUES ? `and ${values.length - MOST_VALUES} more` : '';
  const isOwn = !reason || !hasSource(reason);
  // The values have said that it changed.
  const unsaid = why.replace(`${values[0]?.path} changed`, '').replace(/, which forces replacement$/, '');
  const own = reason && 'argument' in reason ? unsaid.trim() : capitalise(why);
  const cause = namesCause && !isOwn && firstCause(analysis, at(alike, 0));
  const first = cause ? [`First cause: ${cause}`] : [];
  return {
    title: titleOf(model, id),
    tags: [...tags, ...(alike.length > 1 ? [`and ${alike.length - 1} more like it`] : [])],
    values: values.slice(0, MOST_VALUES),
    text: values.length > 0 || isOwn ? more : why,
    details: isOwn ? [own].filter(Boolean) : first,
    stands: alike.length,
  };
}

/** Lost data first, then where each chain begins, then what serves traffic. Instances of one block that fare alike share a row. */
export function destroyedSections(analysis: Analysis, details: Details, scope: Scope): Section[] {
  const doomed = doomedIn(analysis);
  const roots = new Set(causeGroups(analysis).flatMap((cause) => cause.roots));
  const rankOf = (alike: Doomed[]): number => {
    const { id, losesData } = at(alike, 0);
    const { serves, seconds } = traitsAt(analysis.model, id);
    return [losesData && roots.has(id), losesData, roots.has(id), serves && seconds, serves, true].findIndex(Boolean);
  };
  const causes = new Set(doomed.map(({ cause }) => cause));
  const [shared] = causes.size === 1 && doomed.some(({ id }) => !roots.has(id)) ? causes : [];
  const keyOf = ({ id, tags, cause }: Doomed): string => `${blockOf(analysis.model, id).address} ${tags} ${cause?.id}`;
  const rows = [...groupBy(doomed, keyOf).values()].sort((a, b) => rankOf(a) - rankOf(b));
  const table = (title: string, all: Doomed[][], most: number): Section => ({
    title,
    columns: ['Resource', 'Why'],
    items: all.slice(0, most).map((alike) => rowItem(analysis, details, alike, !shared)),
    omitted: all.slice(most).flat().length,
  });
  const title = 'Destroyed or replaced';
  const opening = { count: doomed.length, intro: shared && `All have one first cause: ${shared.title}.` };
  if (scope.length === 'screen') return [{ ...table(title, rows, MOST_ON_A_SCREEN), ...opening }];
  const unfolded = rows.length > MOST_UNFOLDED + 2 ? MOST_UNFOLDED : rows.length;
  const rest = rows.slice(unfolded);
  return [
    { ...table(title, rows.slice(0, unfolded), unfolded), ...opening },
    {
      ...table(`${plural(rest.flat().length, 'more is', 'more are')} destroyed or replaced`, rest, mostFor(scope)),
      secondary: true,
    },
  ];
}
