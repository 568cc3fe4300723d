/** What each input reads, and what the preview shows to be edited. An unknown that reads something is no edit. */
import { groupBy, own, remember, unique } from '../../base/collections';
import { equal, hasMark, type Json } from '../../base/json';
import { isWithin, overlaps, topOf } from '../../base/paths';
import { TERRAFORM_DATA } from '../../catalog/built-in';
import type { ArgumentEdit, Edit } from '../../model/change';
import { SOME_OUTPUT, type Argument, type Origin } from '../../model/stack';
import { condemningInput, hasEditedTrigger } from './old-state';
import { isChanging, type Member, type Program } from './program';
import { attributesRead, isConfigured } from './reads';
import { leavesOf, SECRET, UNKNOWN, unknownsIn, type Leaf } from './values';

/** The input that a provider's replacement or reconfiguration is told as. */
const PROVIDER = 'provider';

export interface Read {
  source: Member;
  attribute: string | null;
}

export interface Described {
  arguments: Argument[];
  triggers: Origin[];
  orderedAfter: Origin[];
  edit: Edit;
  /** The reads that the preview shows as unknown. */
  unknowns: Read[];
}

export function describeInputs(program: Program, member: Member): Described {
  return new InputDescriber(program, member).describe();
}

class InputDescriber {
  private readonly arguments = new Map<string, Argument>();
  private readonly edits = new Map<string, ArgumentEdit>();
  private readonly unknowns: Read[] = [];
  private readonly reads = new Map<Leaf, Read[]>();
  /** Those that it reads or follows, as opposed to only waiting for. */
  private readonly accounted = new Set<Member>();
  private readonly waited = new Set<Member>();
  private readonly leaves: Leaf[];

  constructor(
    private readonly program: Program,
    private readonly member: Member,
  ) {
    const { oldInputs, newInputs } = member;
    const names = unique([...Object.keys(oldInputs), ...Object.keys(newInputs)]);
    this.leaves = names.flatMap((name) => leavesOf(name, [oldInputs[name]], [newInputs[name]]));
  }

  describe(): Described {
    const { member, program } = this;
    for (const [property, urns] of Object.entries(member.new?.propertyDependencies ?? {}))
      for (const source of program.named(urns)) if (source !== member) this.place(property, source);
    // An unknown can lose its dependencies on the way through a function, so the last run's stand in.
    for (const [property, urns] of Object.entries(member.old?.propertyDependencies ?? {})) {
      const present = program.named(member.new?.propertyDependencies?.[property]);
      for (const source of program.named(urns))
        if (source !== member && source.new && isChanging(source) && !present.includes(source))
          this.place(property, source, true);
    }
    for (const leaf of this.leaves) this.addArgument(leaf);
    this.addUnexplained();
    this.addOptions();
    const { triggers, triggered } = this.triggers();
    const isRequested = member.action === 'replace' && member.replaceReasons.join() === 'id';
    const edit: Edit = {
      presence: member.old ? undefined : 'added',
      replace: member.old?.taint ? 'tainted' : isRequested ? 'requested' : undefined,
      triggered: triggered || undefined,
      arguments: this.edits,
    };
    return {
      arguments: [...this.arguments.values()],
      triggers,
      orderedAfter: this.ordering(),
      edit,
      unknowns: this.unknowns,
    };
  }

  private origin({ source, attribute }: Read): Origin {
    const inferred = this.member.inferred || undefined;
    return { group: this.program.draft.groupOf([source.id]), attribute, inferred };
  }

  private writtenOn({ id }: Member): string[] {
    return this.program.draft.blockOf(id).written;
  }

  /** Finds the leaves that one dependency of one property feeds. */
  private place(property: string, source: Member, onlyIfUnknown = false): void {
    const { member, program } = this;
    const name = member.spelling.nameOf(property);
    const lastName = ({ path }: Leaf): string =>
      (member.spelling.pulumiPaths.get(path) ?? path).split('.').at(-1) ?? '';
    // pulumi-hcl files a reference in a nested block under its inner name, and all of terraform_data's under `input`.
    const isFiledHere = (leaf: Leaf): boolean =>
      topOf(leaf.path) === name ||
      member.type === TERRAFORM_DATA ||
      (program.isHcl && leaf.path.includes('.') && (property === '' || lastName(leaf) === property));
    const isOpen = (leaf: Leaf): boolean => stateOf(leaf) === 'unknown' || this.isChangingSecret(leaf);
    const candidates = this.leaves.filter((leaf) => isFiledHere(leaf) && (!onlyIfUnknown || isOpen(leaf)));
    if (onlyIfUnknown && candidates.length === 0) return;
    const matched = candidates.flatMap((leaf) =>
      attributesRead(source, this.writtenOn(source), leaf).map((attribute) => ({ leaf, attribute })),
    );
    const unknown = candidates.filter(isOpen);
    const guessed = (leaf: Leaf): string => (member.old ? SOME_OUTPUT : /arn/.test(leaf.path) ? 'arn' : 'id');
    const found: { leaf: Leaf; attribute: string | null }[] =
      matched.length > 0
        ? matched
        : unknown.length > 0 && isChanging(source)
          ? unknown.map((leaf) => ({ leaf, attribute: guessed(leaf) }))
          : candidates
              .filter(({ news }) => news.length > 0)
              .slice(0, 1)
              .map((leaf) => ({ leaf, attribute: null }));
    this.waited.add(source);
    for (const { leaf, attribute } of found) {
      const isWritten = attribute !== null && isConfigured(source, this.writtenOn(source), attribute);
      const isSettled = this.shownState(leaf) === 'same' && isChanging(source) && source.type !== TERRAFORM_DATA;
      // The preview knows that this value stays, so the change cannot come through it.
      if (isSettled && !isWritten && (attribute === null || source.action === 'replace')) continue;
      remember(this.reads, leaf, () => []).push({ source, attribute });
      this.accounted.add(source);
    }
  }

  private addArgument(leaf: Leaf): void {
    const { member, program } = this;
    const { path, olds } = leaf;
    const reads = this.reads.get(leaf) ?? [];
    const state = this.shownState(leaf);
    if (state === 'same' && reads.length === 0) return;
    const isBlock =
      path.includes('.') &&
      (Array.isArray(member.newInputs[topOf(path)]) ||
        !!own(program.catalog, member.type)?.blocks?.includes(topOf(path)));
    const argument: Argument = { path, origins: reads.map((read) => this.origin(read)), nested: isBlock || undefined };
    this.arguments.set(path, argument);
    if (state === 'same' || !member.old) return;

    argument.forces = this.forces(path);
    const changing = reads.filter(({ source }) => isChanging(source));
    const computed = changing.filter(
      ({ source, attribute }) => attribute !== null && !isConfigured(source, this.writtenOn(source), attribute),
    );
    if (state === 'changed') {
      // An automatic name is known in the preview, and is new only if its resource is replaced.
      if (!computed.some(({ source }) => source.action === 'replace')) this.edits.set(path, {});
      return;
    }
    argument.unknownInPreview = true;
    this.unknowns.push(...computed);
    if (olds.length === 0 || isResized(leaf) || this.isRepointed(reads))
      this.edits.set(path, { rewritten: true, unknown: true });
    // In an SDK, even a written attribute of a changing resource may be unknown in the preview.
    else if (computed.length === 0 && (program.isHcl || changing.length === 0)) this.edits.set(path, { unknown: true });
  }

  /** The provider's diff outranks ours: it normalises values, and it sees secrets. */
  private shownState(leaf: Leaf): 'same' | 'changed' | 'unknown' {
    const { member } = this;
    if (!isChanging(member)) return 'same';
    const [state, top] = [stateOf(leaf), topOf(leaf.path)];
    const reasons = this.topNames([...member.diffReasons, ...member.replaceReasons]);
    if (state === 'unknown' || !member.old) return state;
    // A secret that reads something which changes may be hiding an unknown.
    if (this.isChangingSecret(leaf))
      return this.reads.get(leaf)?.some(({ source }) => isChanging(source)) ? 'unknown' : 'changed';
    if (reasons.includes(top)) return state;
    const isGenerated = leaf.news.length > 0 && !this.writtenOn(member).includes(top);
    return (member.diffReasons.length > 0 && member.type !== TERRAFORM_DATA) || isGenerated ? 'same' : state;
  }

  private isChangingSecret({ path, news }: Leaf): boolean {
    const { diffReasons, replaceReasons } = this.member;
    return news.includes(SECRET) && this.topNames([...diffReasons, ...replaceReasons]).includes(topOf(path));
  }

  private topNames(paths: readonly string[]): string[] {
    return paths.map((path) => this.member.spelling.nameOf(path.split(/[.[]/)[0] ?? ''));
  }

  private isRepointed(reads: Read[]): boolean {
    const former = new Set(this.program.named(this.member.old?.dependencies));
    return reads.some(
      ({ source, attribute }) =>
        attribute === SOME_OUTPUT && !!source.old && !former.has(source) && !this.member.inferred,
    );
  }

  /** The provider's answer, where the preview gives one. It names only the top-level input. */
  private forces(path: string): boolean | undefined {
    const { member, program } = this;
    const reasons = this.topNames(member.replaceReasons);
    if (member.action === 'update') return false;
    if (condemningInput(program, member) === path) return true;
    if (!reasons.some((name) => Object.hasOwn(member.newInputs, name) || Object.hasOwn(member.oldInputs, name)))
      return undefined;
    if (!reasons.includes(topOf(path))) return false;
    const listed = own(program.catalog, member.type)?.forcesReplacement?.filter((one) => one.includes('.')) ?? [];
    const isListed = (leaf: string): boolean => listed.some((one) => overlaps(one, leaf));
    return (
      isListed(path) ||
      !this.leaves.some((leaf) => topOf(leaf.path) === topOf(path) && stateOf(leaf) !== 'same' && isListed(leaf.path))
    );
  }

  /** The provider may find a difference that no input shows, as after drift or an upgrade. */
  private addUnexplained(): void {
    const { action, replaceReasons, diffReasons, old } = this.member;
    const isShown = ({ path, unknownInPreview }: Argument): boolean => !!unknownInPreview || this.edits.has(path);
    const shown = [...this.arguments.values()].filter((one) => isShown(one) || one.forces !== undefined);
    const reasons = replaceReasons.filter((reason) => !['id', 'replaceWith', 'deletedWith', PROVIDER].includes(reason));
    if (action === 'replace' && reasons.length > 0 && !shown.some(({ forces }) => forces))
      this.addEdit(this.topNames(reasons)[0], true);
    if (action === 'update' && shown.length === 0 && !old?.initErrors?.length)
      this.addEdit(this.topNames(diffReasons)[0], false);
    if (replaceReasons.includes(PROVIDER)) this.followProvider();
  }

  private addEdit(path = PROVIDER, forces: boolean): void {
    this.arguments.set(path, { origins: [], ...this.arguments.get(path), path, forces });
    this.edits.set(path, { rewritten: true });
  }

  /** A provider that is replaced only for an unknown setting may turn out not to be. */
  private followProvider(): void {
    const { program, member } = this;
    const provider = program.resources.providerOf(member.new);
    const [before, after] = [provider?.old?.inputs ?? {}, provider?.new?.inputs ?? {}];
    const changed = Object.keys({ ...before, ...after }).filter((name) => !equal(before[name], after[name]));
    const sources = program.named(provider?.new?.dependencies).filter(isChanging);
    if (!changed.length || !sources.length || !changed.every((name) => hasMark(unknownsIn(after[name]))))
      return this.addEdit(PROVIDER, true);
    const reads = sources.map((source) => ({ source, attribute: SOME_OUTPUT }));
    this.unknowns.push(...reads);
    this.arguments.set(PROVIDER, {
      path: PROVIDER,
      origins: reads.map((read) => this.origin(read)),
      forces: true,
      unknownInPreview: true,
    });
  }

  private addOptions(): void {
    const { spelling, new: next } = this.member;
    const pathsOf = (patterns: string[] = []): string[] =>
      patterns.map((pattern) =>
        pattern
          .replace(/\[(\d+|\*)\]|\.\*$/g, '')
          .replace(/\["([^"]*)"\]/g, '.$1')
          .split('.')
          .reduce(
            (parent, name) => (name === '*' ? name : (parent && `${parent}.`) + spelling.nameOf(name, parent)),
            '',
          ),
      );
    const [ignored, forcing] = [pathsOf(next?.ignoreChanges), pathsOf(next?.replaceOnChanges)];
    const covers = (paths: string[], path: string): boolean => paths.some((one) => one === '*' || isWithin(path, one));
    for (const { path } of this.leaves) {
      if (covers(forcing, path))
        this.arguments.set(path, { path, origins: [], ...this.arguments.get(path), forces: true });
      if (!covers(ignored, path)) continue;
      this.arguments.set(path, { path, origins: [], ...this.arguments.get(path), ignored: true });
      this.edits.delete(path);
    }
  }

  private triggers(): { triggers: Origin[]; triggered: boolean } {
    const { member, program } = this;
    const { new: next, replaceReasons } = member;
    const whole = program.named([
      ...(next?.replaceWith ?? []),
      replaceReasons.includes('deletedWith') ? next?.deletedWith : undefined,
    ]);
    const [before, after] = member.triggers;
    const leaf: Leaf = { path: '', olds: valuesIn(before), news: valuesIn(after) };
    const others = after === null ? [] : program.named(next?.dependencies).filter((source) => !whole.includes(source));
    const reads = others.flatMap((source): Read[] => {
      const attributes =
        whole.length > 0 && !Array.isArray(after) ? [] : attributesRead(source, this.writtenOn(source), leaf);
      const isSuspect = !attributes.length && leaf.news.includes(UNKNOWN) && isChanging(source) && !whole.length;
      return (isSuspect ? [SOME_OUTPUT] : attributes).map((attribute) => ({ source, attribute }));
    });
    if (leaf.news.includes(UNKNOWN)) this.unknowns.push(...reads);
    const all = [...whole.map((source) => ({ source, attribute: null })), ...reads];
    for (const { source } of all) this.accounted.add(source);
    const triggered = !program.isHcl && hasEditedTrigger(program, member);
    return { triggers: all.map((read) => this.origin(read)), triggered };
  }

  private ordering(): Origin[] {
    const { member, program } = this;
    const { resources, draft } = program;
    const around = new Set([resources.parentOf(member), resources.providerOf(member.new)]);
    for (const one of around) if (one?.kind === 'component' && program.isHcl) around.add(resources.parentOf(one));
    // A module starts once its arguments are ready, a provider once it is configured, and a child once its parent exists.
    const urns = [...around].flatMap((one) => {
      if (one?.kind === 'custom') return one.urn;
      return one && (one.kind === 'provider' || program.isHcl) ? (one.new?.dependencies ?? []) : [];
    });
    // pulumi-hcl also lists whichever siblings of a dependency had registered by then.
    const read = groupBy([...this.accounted, ...this.waited], ({ id }) => draft.instance(id).block);
    const listed = program.named(member.new?.dependencies).filter(({ id }) => !read.has(draft.instance(id).block));
    const own = new Set([...this.waited, ...listed]);
    const { module } = draft.blockOf(member.id);
    return unique([...own, ...program.named(urns)])
      .filter((source) => source !== member && !this.accounted.has(source) && !!source.new)
      .map((source) => ({
        ...this.origin({ source, attribute: null }),
        ...(program.isHcl && module !== null && !own.has(source) && { via: [module] }),
      }));
  }
}

function valuesIn(value: Json): Json[] {
  return leavesOf('', [value], []).flatMap(({ olds }) => olds);
}

function stateOf({ olds, news }: Leaf): 'same' | 'changed' | 'unknown' {
  if (news.includes(UNKNOWN) || hasMark(unknownsIn(news))) return 'unknown';
  return equal(olds, news, true) ? 'same' : 'changed';
}

/** What is known of the new list is not in the old one. */
function isResized({ olds, news }: Leaf): boolean {
  const former = new Set(olds.map((value) => JSON.stringify(value)));
  return (
    news.length > 1 &&
    (news.length > olds.length ||
      news.some((value) => typeof value !== 'object' && value !== UNKNOWN && !former.has(JSON.stringify(value))))
  );
}
