/** The diffs, a section for each kind of change. */
import type { Prediction } from '../../../analysis/predict';
import { withoutKeys } from '../../../base/address';
import { at, groupBy } from '../../../base/collections';
import { plural } from '../../../base/words';
import { diffLines, type DiffLine } from '../../../diff/lines';
import type { ValueRow } from '../../../diff/rows';
import { selectRows } from '../../../diff/telling';
import type { Details } from '../../../privacy/details';
import { CHANGE_TITLES, listChanges, type ChangeKind, type ListedChange } from '../../changes';
import { someOf } from '../../wording';
import { mostFor, type Item, type Scope, type Section } from './section';

interface Compared {
  change: ListedChange;
  rows: ValueRow[];
}

const MOST_LINES = { screen: 30, comment: 120, full: Infinity };
/** Of an object that goes, a reviewer needs only to know which it is. */
const MOST_LINES_GONE = { screen: 4, comment: 24, full: Infinity };

function isGone(kind: ChangeKind): boolean {
  return kind === 'delete' || kind === 'forget';
}

/** Changes share an entry if all that is newly set is the same. What they had before may differ. */
function likenessOf({ change: { kind, name, remark, subject }, rows }: Compared): string {
  if (kind === 'output') return name;
  if (kind === 'drift' && rows.length === 0) return remark ?? '';
  const changed = isGone(kind) ? [] : selectRows(rows, subject).shown.filter((row) => row.changed);
  const values = changed.map(({ path, before, after, unknown, forces }) => [path, unknown || before, after, forces]);
  return JSON.stringify([withoutKeys(name), remark, values]);
}

function shortened(lines: DiffLine[], most: number): DiffLine[] {
  if (lines.length <= most + 1) return lines;
  const remark = `… ${plural(lines.length - most, 'more line')}, which --full shows`;
  return [...lines.slice(0, most), { sign: ' ', depth: 0, text: '', remark }];
}

function diffItem(alike: Compared[], { length }: Scope): Item {
  const { change, rows } = at(alike, 0);
  const { kind, name, remark, subject } = change;
  const others = alike.slice(1).map((one) => one.change.name);
  if (kind === 'drift' && rows.length === 0 && remark && others.length > 0)
    return { text: `${plural(alike.length, 'resource')} no longer exist: ${someOf([name, ...others])}`, diff: [] };
  const isNamed = ({ path }: ValueRow): boolean => /^(id|name|arn)$/.test(path);
  const ordered = isGone(kind) ? [...rows.filter(isNamed), ...rows.filter((row) => !isNamed(row))] : rows;
  const lines = diffLines(ordered, subject, length === 'full' ? 'whole-changes' : 'changes');
  const signed = kind === 'forget' ? lines.map((line): DiffLine => ({ ...line, sign: ' ' })) : lines;
  const rest =
    others.length > 1 ? `, and ${others.length} more like it` : others.length ? `, and likewise ${others[0]}` : '';
  return {
    text: `${name}${remark ? ` ${remark}` : ''}${rest}`,
    diff: shortened(signed, (isGone(kind) ? MOST_LINES_GONE : MOST_LINES)[length]),
    stands: alike.length,
  };
}

/** A long list opens with one entry for each block, so that what is cut off repeats what is shown. */
function variedFirst(groups: Compared[][]): Compared[][] {
  const byBlock = [...groupBy(groups, (alike) => withoutKeys(at(alike, 0).change.name)).values()];
  return [...byBlock.map((own) => at(own, 0)), ...byBlock.flatMap((own) => own.slice(1))];
}

export function diffSections(prediction: Prediction, details: Details, scope: Scope): Section[] {
  const byKind = groupBy(listChanges(prediction, details), ({ kind }) => kind);
  return (Object.keys(CHANGE_TITLES) as ChangeKind[]).map((kind) => {
    const all = (byKind.get(kind) ?? []).map((change) => ({ change, rows: change.rows() }));
    const groups =
      scope.length === 'full' ? all.map((one) => [one]) : variedFirst([...groupBy(all, likenessOf).values()]);
    const most = mostFor(scope, kind === 'update' ? 20 : 10);
    return {
      title: CHANGE_TITLES[kind],
      count: all.length,
      items: groups.slice(0, most).map((alike) => diffItem(alike, scope)),
      omitted: groups.slice(most).flat().length,
      secondary: true,
      group: 'Every change',
    };
  });
}
