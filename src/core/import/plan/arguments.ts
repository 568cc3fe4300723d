/** Works out, for each instance, which arguments change and what they read. */
import { at, groupBy, perObject } from '../../base/collections';
import { equal, field, isEmpty, isListOfObjects, isMarkedAt, isObject, stringsIn, valueAt } from '../../base/json';
import { isWithin, overlaps, topOf } from '../../base/paths';
import type { Read, ResourceConfig } from '../../input/configuration';
import type { ChangeJson } from '../../input/plan-json';
import type { PlannedValue } from '../../model/plan';
import type { InstanceId, Origin } from '../../model/stack';
import type { Draft } from '../draft';
import type { ArgumentRecord } from '../records';
import { changedLeaves, type ChangedLeaf } from './changed-values';
import type { HiddenLinks } from './hidden-links';
import type { OriginFinder, Place } from './origins';
import { loosen, type Reader, type Trace, type Tracer } from './trace';
import type { ValueMatcher } from './value-matcher';

export interface ArgumentContext {
  draft: Draft;
  tracer: Tracer;
  matcher: ValueMatcher;
  finder: OriginFinder;
  hidden: HiddenLinks;
  drift: Map<string, ChangeJson>;
}

interface Written {
  path: string;
  nested: boolean;
  references: Read['references'];
}

/** Repeated nested blocks write one path many times. */
const writtenPaths = perObject((config: ResourceConfig): Written[] =>
  Array.from(
    groupBy(config.arguments, (read) => read.at.join('.')),
    ([path, reads]) => ({
      path,
      nested: at(reads, 0).blockDepth > 0,
      references: reads.flatMap((read) => read.references),
    }),
  ),
);

export function readerOf(draft: Draft, id: InstanceId): Reader {
  const { block, key } = draft.instance(id);
  const repetition = draft.resources.get(block)?.repetition;
  return { scope: draft.scopeOf(id), key, repetition, exact: draft.block(block).definedBy === 'sources' };
}

export function describeArguments(context: ArgumentContext, id: InstanceId): ArgumentRecord[] {
  return new InstanceArguments(context, id).describe();
}

const NO_LEAVES: ChangedLeaf[] = [];

class InstanceArguments {
  private readonly found: ArgumentRecord[] = [];
  private readonly instance;
  private readonly block;
  private readonly values;
  private readonly config;
  private readonly reader;
  private readonly isChange;

  constructor(
    private readonly context: ArgumentContext,
    private readonly id: InstanceId,
  ) {
    this.instance = context.draft.instance(id);
    this.block = context.draft.blockOf(id);
    this.values = context.draft.valuesOf(id);
    this.config = context.draft.resources.get(this.instance.block);
    this.reader = readerOf(context.draft, id);
    this.isChange = this.instance.action === 'update' || this.instance.action === 'replace';
  }

  describe(): ArgumentRecord[] {
    const leaves = this.isChange ? changedLeaves(this.values, (name) => this.mayBeArgument(name)) : NO_LEAVES;
    const allWritten = this.config ? writtenPaths(this.config) : [];
    for (const written of allWritten) {
      const touched = leaves.length ? leaves.filter(({ path }) => overlaps(path, written.path)) : NO_LEAVES;
      if (touched.length || written.references.length || !this.instance.existed) this.addWritten(written, touched);
    }
    for (const leaf of leaves) if (!allWritten.some(({ path }) => overlaps(leaf.path, path))) this.addUnwritten(leaf);
    this.addUnchangedHiddenBlocks();
    const isHidden = (name: string): boolean => this.isBlock(name) && !this.isWritten(name);
    if (!this.instance.existed && !this.reader.exact && Object.keys(this.values.after ?? {}).some(isHidden))
      this.block.hasHiddenBlocks = true;
    return this.found;
  }

  /** Most of a replaced object is unknown because it is computed. */
  private mayBeArgument(name: string): boolean {
    return !this.config || this.isWritten(name) || (!this.reader.exact && this.isBlock(name));
  }

  private addWritten({ path, nested, references }: Written, touched: ChangedLeaf[]): void {
    const changes = touched.filter((leaf) => !leaf.cosmetic || this.isForced(leaf.path));
    const isUnknown = !this.isChange && isMarkedAt(this.values.unknown, path);
    if (!changes.length && !references.length && !isUnknown) return;
    const trace = this.context.tracer.traceAll(references, this.reader);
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

  /** An argument written as null turns unknown in a new object although nothing that it reads is unknown. */
  private isLeftToProvider(path: string, origins: Origin[]): boolean {
    const isNewObject = this.instance.action === 'replace' || this.instance.action === 'create';
    return isNewObject && !this.isForced(path) && !origins.some((origin) => this.context.finder.mayBeUnknown(origin));
  }

  /** Plan JSON gives one list of references for a whole object, so old values must say which key reads what. */
  private lumpsKeys(path: string, trace: Trace): boolean {
    return (
      !this.reader.exact && trace.leads.length + trace.hidden.length > 0 && isObject(valueAt(this.values.before, path))
    );
  }

  private addKeys(path: string, nested: boolean, trace: Trace, changes: ChangedLeaf[]): void {
    const { finder } = this.context;
    const loose = loosen(trace);
    const places = new Map<string, PlannedValue>(changes.map((leaf) => [leaf.path, leaf.planned]));
    const old = valueAt(this.values.before, path);
    if (isObject(old) && !isMarkedAt(this.values.beforeSensitive, path)) {
      for (const key of Object.keys(old)) {
        if (!changes.some((leaf) => isWithin(leaf.path, `${path}.${key}`))) places.set(`${path}.${key}`, 'same');
      }
    }
    const placed = new Set<number>();
    for (const [inner, planned] of places) {
      const settled = finder.settle(loose, this.placeOf(inner, planned));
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
    const mayHide = !this.config || (!this.reader.exact && nested && !this.isWritten(topOf(path)));
    const origins = mayHide ? this.hiddenOrigins(path, planned) : [];
    if (planned === 'changed' || (mayHide && (origins.length > 0 || this.isForced(path))))
      this.add(path, planned, nested, origins);
  }

  private hiddenOrigins(path: string, planned: PlannedValue): Origin[] {
    const { draft, finder, hidden } = this.context;
    const { scope } = this.reader;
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
    const unexplained = this.context.hidden.unexplained.get(this.instance.block);
    if (!unexplained || !this.config || this.reader.exact) return;
    for (const name in this.values.before) {
      if (!this.isBlock(name) || this.isWritten(name) || this.found.some(({ path }) => topOf(path) === name)) continue;
      const origins = this.context.finder.findByValue(
        stringsIn(this.values.before[name]),
        unexplained,
        this.reader.scope,
      );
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
    if (planned === 'unknown' && origins.length && this.isRewritten(path, origins)) argument.rewritten = true;
    if (planned === 'changed' && this.hasDrifted(topOf(path))) argument.drifted = true;
    if (planned === 'changed' && trace?.inputs.length) {
      argument.inputs = trace.inputs.map((input) => this.context.draft.block(input).address);
    }
  }

  /** No input holds the old expression, but an argument that had no value, or that covered other instances, must differ. */
  private isRewritten(path: string, origins: Origin[]): boolean {
    const old = valueAt(this.values.before, path);
    return isEmpty(old) || this.context.finder.readsRemovedSibling(old, origins);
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
    };
  }
}
