/** One version of the sources as a stack: what each instance reads and waits for, found as it is for a plan. */
import { parseAddress } from '../../base/address';
import { at, remember, unique } from '../../base/collections';
import { reach } from '../../base/graph';
import { isObject, type JsonObject } from '../../base/json';
import { isWithin } from '../../base/paths';
import { blocksOf } from '../../hcl/syntax';
import type { PlanConfiguration } from '../../input/plan-configuration';
import { bodyReads } from '../../input/sources/reads';
import { BlockGraph } from '../../model/block-graph';
import type { BlockId, InstanceId } from '../../model/stack';
import { Draft } from '../draft';
import { addBlocks } from '../plan/blocks';
import { HiddenLinks } from '../plan/hidden-links';
import { Ordering } from '../plan/ordering';
import { OriginFinder } from '../plan/origins';
import { Tracer } from '../plan/trace';
import { ValueMatcher } from '../plan/value-matcher';
import { writtenIn } from '../plan/written';
import type { ArgumentRecord } from '../records';
import type { Expansion } from './expand';
import type { Problems } from './problems';
import { computedText, type Speller, type Spelt } from './spelling';

export class VersionStack {
  /** Its instances are those of the expansion, in the same order. Their arguments are all that is written. */
  readonly draft = new Draft();
  /** By instance: its arguments alone. */
  readonly written: Spelt<JsonObject>[];
  private readonly graph: BlockGraph;
  private readonly upstream = new Map<BlockId, string[]>();

  constructor(
    readonly expansion: Expansion,
    speller: Speller,
    problems: Problems,
  ) {
    const { draft } = this;
    this.written = expansion.instances.map((instance) => speller.instance(instance));
    expansion.instances.forEach(({ address, name, computed }, id) => {
      const { value, symbolic, sensitive } = at(this.written, id);
      const left = [...computed].filter((attribute) => value[attribute] == null);
      draft.addInstance(draft.newInstance(parseAddress(address)!, address), {
        before: null,
        after: { ...value, ...Object.fromEntries(left.map((one) => [one, computedText(name, one)])) },
        unknown: { ...(isObject(symbolic) && symbolic), ...Object.fromEntries(left.map((one) => [one, true])) },
        afterSensitive: sensitive,
      });
    });
    addBlocks(draft, { modules: new Map(), providers: this.providers() }, expansion.sources.configuration);
    this.graph = new BlockGraph([...draft.blocks]);
    this.refuseCycles(problems);
    this.describe();
  }

  /** What a state would store as the block's dependencies. */
  dependenciesOf(block: BlockId): string[] {
    const { draft, graph } = this;
    return remember(this.upstream, block, () => {
      const reached = reach(graph.waitsOf(block), graph.waitsOf);
      const configured = [...reached].filter((node) => node < graph.size / 2 && node !== block);
      // While planning, a module's end also waits for the blocks that have left it. They were added after the graph.
      const removed = draft.blocks
        .slice(graph.size / 2)
        .filter(({ module }) => module !== null && module < graph.size / 2 && reached.has(graph.nodeFor(module)));
      return [...configured.map((id) => draft.block(id)), ...removed].flatMap(({ type, address }) =>
        type ? address : [],
      );
    });
  }

  private providers(): PlanConfiguration['providers'] {
    const root = this.expansion.sources.configuration.get('')?.syntax;
    const blocks = root ? blocksOf(root, 'provider').filter(({ attributes }) => !attributes.has('alias')) : [];
    return new Map(
      blocks.map((block) => [
        block.labels[0] ?? '',
        { modulePath: '', references: bodyReads(block).flatMap(({ references }) => references) },
      ]),
    );
  }

  private refuseCycles(problems: Problems): void {
    const { draft, graph } = this;
    const { componentOf } = graph.components();
    for (const [id, { syntax, arguments: all, name }] of draft.resources) {
      const next = graph.waitsOf(id).find((node) => componentOf[node] === componentOf[id]);
      const readsItself = all.some(({ references }) =>
        references.some((one) => one.kind === 'resource' && one.name === name),
      );
      const other = next === undefined ? name : draft.block(next % (graph.size / 2)).address;
      if (syntax && (next !== undefined || readsItself))
        problems.error(
          syntax,
          `There is a cycle: \`${name}\` depends on itself${readsItself ? '' : `, through \`${other}\``}.`,
          other,
        );
    }
    problems.throwIfError();
  }

  private describe(): void {
    const { draft, expansion } = this;
    const tracer = new Tracer(draft, {}, expansion.sources.configuration, expansion.input);
    const [matcher, hidden] = [new ValueMatcher(draft), new HiddenLinks(draft)];
    const finder = new OriginFinder(draft, matcher, hidden);
    const ordering = new Ordering({ draft, tracer, matcher, finder, hidden, drift: new Map() });
    draft.instances.forEach((instance, id: InstanceId) => {
      const written = writtenIn(draft, tracer, id, () => true);
      const ignored = draft.resources.get(instance.block)?.lifecycle?.ignoreChanges ?? [];
      const place = { old: undefined, unknown: false, unchanged: false, mayRead: new Set<number>() };
      draft.setPaths.set(id, unique(written.flatMap(({ path, isNull }) => (isNull ? [] : path))));
      instance.arguments = written.map(({ path, nested, trace }): ArgumentRecord => ({
        path,
        planned: 'same',
        origins: finder.settle(trace, place),
        ...(nested && { nested }),
        ...(isIgnored(ignored, path) && { ignored: true }),
        ...(trace.inputs.length > 0 && { inputs: trace.inputs.map((input) => draft.block(input).address) }),
      }));
      instance.triggers = ordering.triggersOf(id);
      instance.orderedAfter = ordering.orderedAfter(id);
    });
  }
}

export function isIgnored(ignored: string[] | 'all', path: string): boolean {
  return ignored === 'all' || ignored.some((outer) => isWithin(path, outer));
}
