/** Works out, for each instance, which arguments change and what they read. */
import { equal, field, isEmpty, isListOfObjects, isMarkedAt, isObject, stringsIn, valueAt } from '../../base/json';
import { isWithin, overlaps, topOf } from '../../base/paths';
import type { ChangeJson } from '../../input/plan-json';
import type { ArgumentEdit } from '../../model/change';
import type { PlannedValue } from '../../model/plan';
import type { GroupId, InstanceId, Origin } from '../../model/stack';
import type { Draft } from '../draft';
import type { ArgumentRecord } from '../records';
import { changedLeaves, leafFinder, type ChangedLeaf } from './changed-values';
import type { HiddenEdits } from './hidden-edits';
import type { HiddenLinks } from './hidden-links';
import { loosen, type Trace } from './leads';
import type { OriginFinder, Place } from './origins';
import type { Tracer } from './trace';
import type { ValueMatcher } from './value-matcher';
import { writtenIn, type Written } from './written';

export interface ArgumentContext {
  draft: Draft;
  tracer: Tracer;
  matcher: ValueMatcher;
  finder: OriginFinder;
  hidden: HiddenLinks;
  /** Absent without the sources. */
  hiddenEdits?: HiddenEdits;
  drift: Map<string, ChangeJson>;
}

export function describeArguments(context: ArgumentContext, id: InstanceId): ArgumentRecord[] {
  return new InstanceArguments(context, id).describe();
}

const NO_LEAVES: ChangedLeaf[] = [];
const isKnown = ({ planned }: ChangedLeaf): boolean => planned !== 'unknown';

class InstanceArguments {
  private readonly found: ArgumentRecord[] = [];
  private readonly mayRead = new Set<GroupId>();
  private readonly instance;
  private readonly block;
  private readonly values;
  private readonly config;
  private readonly scope;
  /** Read from the sources, which hide nothing. */
  private readonly exact;
  private readonly isChange;
  private inBlocks?: Map<string, ChangedLeaf>;

  constructor(
    private readonly context: ArgumentContext,
    private readonly id: InstanceId,
  ) {
    this.instance = context.draft.instance(id);
    this.block = context.draft.blockOf(id);
    this.values = context.draft.valuesOf(id);
    this.config = context.draft.resources.get(this.instance.block);
    this.scope = context.draft.scopeOf(id);
    this.exact = this.block.definedBy === 'sources';
    this.isChange = this.instance.action === 'update' || this.instance.action === 'replace';
  }

  describe(): ArgumentRecord[] {
    const leaves = this.isChange ? changedLeaves(this.values, (name) => this.mayBeArgument(name)) : NO_LEAVES;
    for (const leaf of leaves) if (leaf.block) (this.inBlocks ??= new Map()).set(leaf.path, leaf);
    const touching = leafFinder(leaves);
    const { draft, tracer } = this.context;
    const allWritten = writtenIn(draft, tracer, this.id, (path) => touching(path).length > 0);
    const covered = new Set<ChangedLeaf>();
    for (const written of allWritten) {
      const touched = touching(written.path);
      for (const leaf of touched) covered.add(leaf);
      // What is null and turns unknown is computed.
      this.addWritten(written, written.isNull && !this.readsUnknown(written) ? touched.filter(isKnown) : touched);
    }
    if (this.config)
      draft.setPaths.set(
        this.id,
        allWritten.filter(({ isNull }) => !isNull).map(({ path }) => path),
      );
    for (const leaf of leaves) if (!covered.has(leaf)) this.addUnwritten(leaf);
    this.addUnchangedHiddenBlocks();
    const isHidden = (name: string): boolean => this.isBlock(name) && !this.isWritten(name);
    if (!this.instance.existed && !this.exact && Object.keys(this.values.after ?? {}).some(isHidden))
      this.block.hasHiddenBlocks = true;
    if (this.mayRead.size) this.instance.mayRead = [...this.mayRead];
    return this.found;
  }

  /** Most of a replaced object is unknown because it is computed. */
  private mayBeArgument(name: string): boolean {
    return !this.config || this.isWritten(name) || (!this.exact && this.isBlock(name));
  }

  private readsUnknown({ trace }: Written): boolean {
    const { finder } = this.context;
    return trace.leads.some((lead) => finder.mayBeUnknown(finder.originOf(lead)));
  }

  private addWritten({ path, nested, trace, isNull }: Written, touched: ChangedLeaf[]): void {
    if (this.instance.existed && !touched.length && !trace.leads.length && !trace.hidden.length) return;
    const changes = touched.filter((leaf) => !leaf.cosmetic || this.isForced(leaf.path));
    const isUnknown = !this.isChange && !isNull && isMarkedAt(this.values.unknown, path);
    if (trace.hidden.length) {
      const paths = (this.block.readsHiddenLocals ??= []);
      if (!paths.includes(path)) paths.push(path);
    }
    // Most references end at constants, and then there is nothing to record.
    if (!changes.length && !isUnknown && !trace.leads.length && !trace.hidden.length) return;
    const inside = changes.filter((leaf) => leaf.path.length > path.length);
    const around = changes.find((leaf) => leaf.path.length <= path.length);

    if (around || !(inside.length || this.lumpsKeys(path, trace))) {
      const planned =
        around?.planned ?? (isUnknown ? 'unknown' : this.instance.action === 'create' ? 'changed' : 'same');
      const origins = this.context.finder.settle(trace, this.placeOf(path, planned));
      if (planned === 'unknown' && this.isLeftToProvider(path, origins)) {
        if (origins.length) this.add(path, 'same', nested, origins);
      } else if (around || isUnknown || origins.length) {
        this.add(path, planned, nested, origins, trace);
      }
      return;
    }
    this.addKeys(path, nested, trace, inside);
  }

  /** Where plan JSON hides that an argument is null, it turns unknown in a new object though nothing that it reads is. */
  private isLeftToProvider(path: string, origins: Origin[]): boolean {
    const isNewObject = this.instance.action === 'replace' || this.instance.action === 'create';
    return isNewObject && !this.isForced(path) && !origins.some((origin) => this.context.finder.mayBeUnknown(origin));
  }

  /** Plan JSON gives one list of references for a whole object, so old values must say which key reads what. */
  private lumpsKeys(path: string, trace: Trace): boolean {
    return !this.exact && trace.leads.length + trace.hidden.length > 0 && isObject(valueAt(this.values.before, path));
  }

  private addKeys(path: string, nested: boolean, trace: Trace, changes: ChangedLeaf[]): void {
    const { finder } = this.context;
    const loose = loosen(trace);
    const places = new Map<string, PlannedValue>(changes.map((leaf) => [leaf.path, leaf.planned]));
    const old = valueAt(this.values.before, path);
    if (isObject(old) && !isMarkedAt(this.values.beforeSensitive, path)) {
      const touching = leafFinder(changes);
      for (const key of Object.keys(old)) if (!touching(`${path}.${key}`).length) places.set(`${path}.${key}`, 'same');
    }
    const placed = new Set<number>();
    for (const [inner, planned] of places) {
      const settled = finder.settle(loose, { ...this.placeOf(inner, planned), mayRead: new Set() });
      // What no old value confirms is kept only to explain an unknown.
      const confirmed = settled.filter((origin) => planned === 'unknown' || !origin.inferred || !trace.leads.length);
      const origins = confirmed.map((origin) => (trace.hidden.length ? origin : { ...origin, inferred: undefined }));
      origins.forEach(({ group }) => placed.add(group));
      if (planned !== 'same' || origins.length) this.add(inner, planned, nested, origins, trace);
    }
    const unplaced = finder.settle(trace, this.placeOf(path, 'same')).filter(({ group }) => !placed.has(group));
    if (unplaced.length) this.add(path, 'same', nested, unplaced);
  }

  /** A known change is a removed argument or a new default. An unknown is computed, unless something hides its expression. */
  private addUnwritten({ path, planned, cosmetic }: ChangedLeaf): void {
    if (cosmetic) return;
    const nested = this.isBlock(topOf(path));
    const mayHide = !this.config || (!this.exact && nested && !this.isWritten(topOf(path)));
    const origins = mayHide ? this.hiddenOrigins(path, planned) : [];
    if (planned === 'changed' || (mayHide && (origins.length > 0 || this.isForced(path))))
      this.add(path, planned, nested, origins);
  }

  private hiddenOrigins(path: string, planned: PlannedValue): Origin[] {
    const { draft, finder, hidden } = this.context;
    const { scope } = this;
    const found = finder.findByValue(
      stringsIn(this.placeOf(path, planned).old),
      draft.storedDependenciesOf(this.id),
      scope,
    );
    if (planned !== 'unknown') return found;
    const unknown = found.filter((origin) => finder.mayBeUnknown(origin));
    if (unknown.length || !this.isForced(path)) return unknown;
    return finder.changingIn(hidden.unexplained.get(this.instance.block) ?? [], scope);
  }

  /** Plan JSON leaves out `dynamic` blocks, but their values are there, and so are the dependencies that they made. */
  private addUnchangedHiddenBlocks(): void {
    const { hidden } = this.context;
    const unexplained = hidden.unexplained.get(this.instance.block) ?? hidden.behind.get(this.instance.block);
    if (!unexplained || !this.config || this.exact) return;
    for (const name in this.values.before) {
      if (!this.isBlock(name) || this.isWritten(name) || this.found.some(({ path }) => topOf(path) === name)) continue;
      const origins = this.context.finder.findByValue(stringsIn(this.values.before[name]), unexplained, this.scope);
      if (origins.length) this.add(name, 'same', true, origins);
    }
  }

  private add(path: string, planned: PlannedValue, nested: boolean, origins: Origin[], trace?: Trace): void {
    const argument: ArgumentRecord = { path, planned, origins };
    if (nested) argument.nested = true;
    if (this.isIgnored(argument)) argument.ignored = true;
    this.found.push(argument);
    if (!this.isChange || planned === 'same') return;

    if (this.instance.action === 'update' || this.values.replacePaths) argument.forces = this.isForced(path);
    if (planned === 'unknown' && origins.length) Object.assign(argument, this.hiddenEdit(path, origins));
    if (planned === 'changed' && this.hasDrifted(topOf(path))) argument.drifted = true;
    if (this.inBlocks?.has(path)) argument.block = this.inBlocks.get(path)?.block;
    if (planned === 'changed' && trace?.inputs.length) {
      argument.inputs = trace.inputs.map((input) => this.context.draft.block(input).address);
    }
  }

  /** No input holds the old expression, but an argument that had no value, or that covered other instances, must differ. */
  private hiddenEdit(path: string, origins: Origin[]): ArgumentEdit | undefined {
    const { finder, hiddenEdits } = this.context;
    const old = valueAt(this.values.before, path);
    if (isEmpty(old) || finder.readsRemovedSibling(old, origins)) return { rewritten: true };
    return hiddenEdits?.at(this.id, path);
  }

  private isIgnored({ path, planned, origins }: ArgumentRecord): boolean {
    const ignored = this.config?.lifecycle?.ignoreChanges;
    if (ignored) return ignored === 'all' || ignored.some((outer) => isWithin(path, outer));
    // An argument cannot stay known while what it names is unknown, unless its changes are ignored.
    const isDirect = ({ via, inferred, attribute, group }: Origin): boolean =>
      !via && !inferred && attribute !== null && this.context.draft.members(group).length === 1;
    return (
      planned === 'same' &&
      this.instance.existed &&
      origins.some((origin) => isDirect(origin) && this.context.finder.mayBeUnknown(origin))
    );
  }

  private hasDrifted(name: string): boolean {
    const drift = this.context.drift.get(this.instance.address);
    const recorded = field(drift?.before, name);
    return (
      !!drift &&
      !equal(recorded, field(drift.after, name), true) &&
      equal(recorded, field(this.values.after, name), true)
    );
  }

  private isForced(path: string): boolean {
    return this.values.replacePaths?.some((forced) => overlaps(forced, path)) ?? false;
  }

  private isWritten(name: string): boolean {
    return this.block.written.includes(name);
  }

  private isBlock(name: string): boolean {
    return isListOfObjects(this.values.after?.[name]) || isListOfObjects(this.values.before?.[name]);
  }

  private placeOf(path: string, planned: PlannedValue): Place {
    const side = this.values.before ?? this.values.after;
    return {
      old: valueAt(side, path),
      unknown: planned === 'unknown',
      unchanged: planned === 'same' && this.instance.existed,
      mayRead: this.mayRead,
    };
  }
}
