/** Compares an object's old and new values, whatever their source. */
import { remember, unique } from '../base/collections';
import { equal, hasMark, isObject, type Value } from '../base/json';
import { isUnquoted } from '../base/long-numbers';
import { childOf } from '../base/marks';
import { overlaps } from '../base/paths';
import { documentsIn } from './documents';
import { HIDDEN, literalOf, pathTo, shownKey, type Mask } from './literals';
import { matchMembers, type Match } from './members';

/** One value, before and after. Values are written as in HCL (`"text"`, `3`, `[]`); null means no value. */
export interface ValueRow {
  /** `tags.Name`, `ingress[0].from_port`, `policy.Statement[0].Effect`. A removed member has its old index. */
  path: string;
  before: string | null;
  /** Null too while it is `unknown`. */
  after: string | null;
  /** Known only after the apply. */
  unknown: boolean;
  /** Some of it is hidden, or would be if it were not revealed. */
  sensitive: boolean;
  /** It differs or is unknown. */
  changed: boolean;
  /** The plan names it as a cause of the replacement. */
  forces: boolean;
  /** From the state after the apply, for a value that was unknown. */
  applied?: string;
  /** It is in a block or object that joins or leaves its list. */
  member?: 'added' | 'removed';
  /** A `moved` member has its indexes for values. A `reformatted` string holds the same document as before. */
  only?: 'moved' | 'reformatted';
  /** It is in a string's JSON or YAML. */
  inDocument?: true;
}

type Key = string | number;

export interface Versions {
  before: Value;
  after: Value;
  applied?: Value;
  /** These three mirror the values, with `true` at the unknown or sensitive spots. */
  unknown?: Value;
  beforeSensitive?: Value;
  afterSensitive?: Value;
  /** What forces a replacement, step by step; or, where the source has no indexes, dotted. */
  replaceSteps?: Key[][];
  replacePaths?: string[];
}

export interface Secrets {
  mask: Mask;
  /** Masks two versions of a text, so that they still differ where their secrets do. */
  maskBoth(before: string, after: string): [string, string];
  /** Whether it is a copy of a sensitive map. */
  isSecretMap?(value: Value): boolean;
}

/** The forcing paths that go on from one place. */
interface Forcing {
  /** One ends here, so all that is inside forces. */
  ends: boolean;
  next: Map<Key | null, Forcing>;
}

const ALL_FORCES: Forcing = { ends: true, next: new Map() };

function forcingOf(paths: Key[][]): Forcing[] {
  const root: Forcing = { ends: false, next: new Map() };
  for (const steps of paths)
    steps.reduce((node, step) => remember(node.next, step, () => ({ ends: false, next: new Map() })), root).ends = true;
  return paths.length > 0 ? [root] : [];
}

/** One place in an object, in each of its versions and mirrors. */
interface Place
  extends Pick<ValueRow, 'path' | 'member' | 'inDocument'>, Omit<Versions, 'replacePaths' | 'replaceSteps'> {
  /** Dotted, without indexes. */
  plainPath: string;
  /** Empty where no forcing path leads. A member that has shifted may be named by either index. */
  forcing: Forcing[];
  /** For `before`, `after` and `applied`. */
  unquoted: boolean[];
}

/** A list of plain values that comes, goes or stays as a whole is one row, up to this length. */
const LONGEST_INLINE = 80;

const asItIs: Mask = (text) => text;

function isScalar(value: Value): boolean {
  return value != null && typeof value !== 'object';
}

function listIn(value: Value): Value[] {
  return Array.isArray(value) ? value : [];
}

function isMarked({ beforeSensitive, afterSensitive }: Place): boolean {
  return hasMark(beforeSensitive) || hasMark(afterSensitive);
}

class Differ {
  readonly rows: ValueRow[] = [];
  private readonly mask: Mask;

  constructor(
    private readonly dottedPaths: string[],
    private readonly secrets: Secrets,
    private readonly reveal: boolean,
  ) {
    this.mask = reveal ? asItIs : secrets.mask;
  }

  visit(given: Place): void {
    const isCopy =
      given.path !== '' &&
      [given.before, given.after, given.applied].some((one) => isObject(one) && this.secrets.isSecretMap?.(one));
    const place = isCopy ? { ...given, beforeSensitive: true } : given;
    const count = this.rows.length;
    if (this.visitInside(place) && this.rows.length > count) return;
    const isAbsent = (value: Value): boolean => value === undefined || (value === null && !place.inDocument);
    if (isAbsent(place.before) && isAbsent(place.after) && place.unknown !== true) return;
    if (place.path !== '') this.rows.push(this.rowOf(place));
    else if (place.beforeSensitive === true || place.afterSensitive === true)
      this.rows.push(this.rowOf({ ...place, path: '(all)' }));
  }

  /** Never inside a marked collection, because its keys and its size are secret too. */
  private visitInside(place: Place): boolean {
    const { before, after, applied, unknown } = place;
    if (place.beforeSensitive === true || place.afterSensitive === true) return false;
    if (unknown === true && applied == null) return false;
    const planned = unknown === true ? applied : after;
    if (isScalar(before) || isScalar(planned)) return unknown !== true && this.visitDocuments(place);
    const shapes = [before, planned, hasMark(unknown) ? unknown : null];
    if (shapes.some(Array.isArray)) return !shapes.some(isObject) && this.visitMembers(place, planned);
    const keys = unique(shapes.flatMap((value) => (isObject(value) ? Object.keys(value) : [])));
    for (const key of keys.sort()) {
      const path = pathTo(place.path, place.path === '' ? key : shownKey(key, this.mask));
      const plainPath = place.inDocument ? place.plainPath : `${place.plainPath}${place.plainPath && '.'}${key}`;
      this.visit({ ...childPlace(place, key, key), path, plainPath });
    }
    return true;
  }

  private visitMembers(place: Place, planned: Value): boolean {
    const [old, unknown] = [listIn(place.before), place.unknown];
    const length = Math.max(listIn(planned).length, hasMark(unknown) ? listIn(unknown).length : 0);
    const come = Array.from({ length }, (_, index) => listIn(planned)[index]);
    const isSame = !hasMark(unknown) && equal(place.before, planned);
    const whole = old.length > 0 ? old : come;
    const isWhole = isSame || (!hasMark(unknown) && (old.length === 0 || come.length === 0));
    if (isWhole && !isMarked(place) && whole.every(isScalar) && whole.join('", "').length <= LONGEST_INLINE)
      return false;

    const matches: Match[] = isSame ? old.map((_, to) => ({ from: to, to })) : matchMembers(old, come, unknown);
    // A plain value has no path to be known by, so one that moves is removed there and added here.
    const parted = (match: Match): Match[] =>
      match.moved && isScalar(old[match.from ?? -1])
        ? [
            { from: match.from, to: null },
            { from: null, to: match.to },
          ]
        : [match];
    for (const { from, to, moved } of matches.flatMap(parted)) {
      const child = { ...childPlace(place, from, to), path: `${place.path}[${to ?? from}]` };
      if (isObject(child.before ?? child.after) && (from === null || to === null))
        child.member = from === null ? 'added' : 'removed';
      if (moved)
        this.rows.push({ ...this.blankRow(child, true), before: String(from), after: String(to), only: 'moved' });
      this.visit(child);
    }
    return true;
  }

  /** The text is masked before it is parsed, since a secret may span fields, and again after, since it may be escaped. */
  private visitDocuments(place: Place): boolean {
    const texts = this.textsAt(place);
    const documents = texts && documentsIn(...texts);
    if (!documents) return false;
    const [before, after] = documents;
    const count = this.rows.length;
    const forcing = place.forcing.length > 0 ? [ALL_FORCES] : [];
    this.visit({
      path: place.path,
      plainPath: place.plainPath,
      member: place.member,
      inDocument: true,
      before,
      after,
      forcing,
      unquoted: [],
    });
    if (this.rows.slice(count).some(({ changed }) => changed)) return true;
    this.rows.length = count;
    const row = this.rowOf(place);
    this.rows.push(row.sensitive ? row : { ...row, only: 'reformatted' });
    return true;
  }

  /** Null unless a string changes that is not marked. */
  private textsAt(place: Place): [string, string] | null {
    const [before, after] = [place.before ?? '', place.after ?? ''];
    if (typeof before !== 'string' || typeof after !== 'string' || before === after || isMarked(place)) return null;
    return this.reveal ? [before, after] : this.secrets.maskBoth(before, after);
  }

  private blankRow({ path, plainPath, forcing, member, inDocument }: Place, changed: boolean): ValueRow {
    const forces = changed && (forcing.length > 0 || this.dottedPaths.some((one) => overlaps(one, plainPath)));
    const row: ValueRow = { path, before: null, after: null, unknown: false, sensitive: false, changed, forces };
    if (member) row.member = member;
    if (inDocument) row.inDocument = true;
    return row;
  }

  private rowOf(place: Place): ValueRow {
    const unknown = place.unknown === true || (place.after == null && hasMark(place.unknown));
    // A value that is marked on one side only is hidden on both: it may be the same, or nearly.
    const marked = isMarked(place);
    const written = (values: Value[], mask: Mask): (string | null)[] =>
      values.map((value, side) =>
        value === undefined || (value === null && !place.inDocument)
          ? null
          : literalOf(value, mask, place.unquoted[side]),
      );
    const versions = [place.before, place.after, unknown ? place.applied : undefined];
    const clear = written(versions, asItIs);
    const isText = [place.before, place.after].every((text) => typeof text === 'string' && text.includes('\n'));
    const masked = marked
      ? clear.map((text) => text && HIDDEN)
      : written((isText && this.textsAt(place)) || versions, this.secrets.mask);
    const [before = null, after = null, applied = null] = this.reveal ? clear : masked;
    const wasMasked = !!place.inDocument && clear.some((text) => text?.includes(HIDDEN.slice(0, -1)));
    return {
      ...this.blankRow(place, unknown || clear[0] !== clear[1] || hasMark(place.unknown)),
      before,
      after,
      unknown,
      sensitive: marked || wasMasked || masked.some((text, side) => text !== clear[side]),
      ...(applied === null ? {} : { applied }),
    };
  }
}

/** A member that is on one side only still takes the other side's marks for its place. */
function childPlace(parent: Place, from: Key | null, to: Key | null): Place {
  const under = (value: Value, key: Key | null): Value => (key === null ? undefined : childOf(value, key));
  const key = to ?? from ?? '';
  return {
    ...parent,
    before: under(parent.before, from),
    after: under(parent.after, to),
    applied: under(parent.applied, to),
    unknown: to !== null && (parent.unknown === true || childOf(parent.unknown, to)),
    beforeSensitive: childOf(parent.beforeSensitive, from ?? key),
    afterSensitive: childOf(parent.afterSensitive, key),
    forcing: parent.forcing.flatMap((node) =>
      node.ends ? node : unique([from, to]).flatMap((step) => node.next.get(step) ?? []),
    ),
    unquoted: [isUnquoted(parent.before, from ?? key), isUnquoted(parent.after, key), isUnquoted(parent.applied, key)],
  };
}

/** An object's values as a flat table, in order of path. Places that are null throughout are left out. */
export function valueRows(versions: Versions, secrets: Secrets, reveal: boolean): ValueRow[] {
  const { replaceSteps, replacePaths = [], ...values } = versions;
  const differ = new Differ(replaceSteps ? [] : replacePaths, secrets, reveal);
  differ.visit({ ...values, path: '', plainPath: '', forcing: forcingOf(replaceSteps ?? []), unquoted: [] });
  return differ.rows;
}
