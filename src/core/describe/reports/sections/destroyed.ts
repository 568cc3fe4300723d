/** The table of what is destroyed or replaced. */
import { mainReason } from '../../../analysis/causes';
import { traitsAt } from '../../../analysis/traits';
import { at, groupBy } from '../../../base/collections';
import { capitalise, plural } from '../../../base/words';
import { changeInBrief } from '../../../diff/lines';
import { selectRows } from '../../../diff/telling';
import { hasSource } from '../../../engines/decision';
import { blockOf, nameOf } from '../../../model/lookup';
import type { Side } from '../../../model/settings';
import type { InstanceId } from '../../../model/stack';
import type { Details } from '../../../privacy/details';
import type { Analysis } from '../../analysis';
import { causeGroups, type CauseGroup } from '../../causes';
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
  const { model, sides, runs, consequences } = analysis;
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

function forcingValues(details: Details, id: InstanceId): ValueChange[] {
  const rows = selectRows(details.valuesOf(id, false), { action: 'replace' }).shown.filter(({ forces }) => forces);
  return rows.map((row) => {
    const [before, after] = changeInBrief(row, LONGEST_VALUE);
    return { path: row.path, before, after };
  });
}

function rowItem(analysis: Analysis, details: Details, alike: Doomed[], namesCause: boolean): Item {
  const { model, runs } = analysis;
  const { id, side, tags, cause } = at(alike, 0);
  const reason = mainReason(at(runs[side].decisions, id));
  const why = reason ? reasonInWords(model, runs[side].decisions, id, reason) : '';
  const values = side === 'opentofu' || analysis.sides.length === 1 ? forcingValues(details, id) : [];
  const more = values.length > MOST_VALUES ? `and ${values.length - MOST_VALUES} more` : '';
  const isOwn = !reason || !hasSource(reason);
  const isSaid = why === `${values[0]?.path} changed, which forces replacement`;
  const own = reason && 'argument' in reason ? why.replace(/, which forces replacement$/, '') : capitalise(why);
  const first = namesCause && cause ? [`First cause: ${cause.title}`] : [];
  return {
    title: nameOf(model, id),
    tags: [...(alike.length > 1 ? [`and ${alike.length - 1} more like it`] : []), ...tags],
    values: values.slice(0, MOST_VALUES),
    text: values.length > 0 || isOwn ? more : why,
    details: isOwn ? (isSaid ? [] : [own]) : first,
    stands: alike.length,
  };
}

/** Lost data first, then where each chain begins, then what serves traffic. Instances of one block that fare alike share a row. */
export function destroyedSections(analysis: Analysis, details: Details, scope: Scope): Section[] {
  const doomed = doomedIn(analysis);
  const roots = new Set(causeGroups(analysis).flatMap((cause) => cause.roots));
  const rankOf = (alike: Doomed[]): number => {
    const { id, losesData } = at(alike, 0);
    return [losesData, roots.has(id), !!traitsAt(analysis.model, id).serves, true].indexOf(true);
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
