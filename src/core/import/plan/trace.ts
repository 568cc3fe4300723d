/** Follows plan JSON's references through variables and outputs to the resources that they read. */
import type { InstanceKey } from '../../base/address';
import { at, groupBy, remember, rememberPair, type PairCache } from '../../base/collections';
import type { Configuration, Reference, Repeatable } from '../../input/configuration';
import type { PlanJson } from '../../input/plan-json';
import type { BlockId } from '../../model/stack';
import type { Draft, Scope } from '../draft';
import { isKept } from '../records';
import { targetOf } from './blocks';
import { Evaluation, inputsOf } from './evaluation';
import type { Host } from '../../hcl/modules';
import { loosen, merge, mergeByBlock, NO_TRACE, through, type Lead, type Trace } from './leads';

/** Where an expression is written. */
export interface Reader {
  scope: Scope;
  key?: InstanceKey;
  repetition?: Repeatable['repetition'];
}

type Path = readonly string[];

/** Far beyond any real chain of variables and outputs, and well within the stack. */
const DEEPEST = 300;

export class Tracer {
  /** It takes over wherever the sources are at hand, and hands back where they are not. */
  readonly evaluation: Evaluation;
  /** By block and path, then by module instance. */
  private readonly traces: PairCache<BlockId, string, Map<Scope, Trace>> = new Map();
  private readonly scopesByKey = new Map<Scope[], Map<InstanceKey | undefined, Scope[]>>();
  /** By module call: two calls of one module share its parsed references. */
  private readonly targets: PairCache<BlockId | null, Reference, BlockId | null> = new Map();
  private depth = 0;

  constructor(
    private readonly draft: Draft,
    plan: PlanJson,
    sources: Configuration | undefined,
    input: Host['input'] = inputsOf(plan),
  ) {
    this.evaluation = new Evaluation(draft, input, sources, (block, scope, path) =>
      draft.block(block).kind === 'module'
        ? this.traceOutputs(block, [scope], path)
        : this.traceNamed(block, scope, path),
    );
  }

  traceAll(references: readonly Reference[], reader: Reader, rest: Path = []): Trace {
    if (references.length === 1) return this.trace(at(references, 0), reader, rest);
    const trace = merge(references.map((reference) => this.trace(reference, reader, rest)));
    // What is picked from the result comes from some of them only.
    return rest.length ? loosen(trace) : trace;
  }

  private trace(reference: Reference, reader: Reader, rest: Path): Trace {
    const path = rest.length ? [...reference.path, ...rest] : reference.path;
    if (reference.kind === 'each') return this.traceEach(reader, path);
    const { call } = reader.scope;
    const target = rememberPair(this.targets, call, reference, () => targetOf(this.draft, reference, call) ?? null);
    if (target === null) return NO_TRACE;
    if (reference.kind === 'resource') return this.traceResource(target, reference, reader, path);
    if (reference.kind !== 'module') return this.traceNamed(target, reader.scope, path);
    const { kind, module } = this.draft.block(target);
    return this.traceModule(kind === 'output' && module !== null ? module : target, reference, reader, path);
  }

  /** `each.value` reads what `for_each` reads, at the reader's own key. */
  private traceEach(reader: Reader, path: Path): Trace {
    const references = (reader.repetition?.references ?? [])
      .filter(({ kind }) => kind !== 'each')
      .map((one): Reference => (typeof one.selector === 'object' ? one : { ...one, selector: 'own' }));
    const trace = this.traceAll(references, reader, path);
    return references.length > 1 ? loosen(trace) : trace;
  }

  private traceResource(block: BlockId, { selector }: Reference, reader: Reader, path: Path): Trace {
    const { draft } = this;
    const siblings = reader.scope.members.get(block);
    const group = siblings ? draft.subgroup(siblings, isKept) : null;
    if (!siblings || group === null) return NO_TRACE;
    const key = selectedKey(selector, reader);
    const chosen = key === undefined ? undefined : draft.withKey(siblings, key);
    const lead: Lead =
      chosen !== undefined && selector !== 'own'
        ? { group: draft.groupOf([chosen]), path, via: [], trust: 'named' }
        : { group, path, via: [], likely: chosen, trust: 'named' };
    return { leads: [lead], hidden: NO_TRACE.hidden, inputs: NO_TRACE.inputs };
  }

  private traceModule(call: BlockId, { selector }: Reference, reader: Reader, path: Path): Trace {
    const { draft } = this;
    const scopes = draft.scopesOf(call, reader.scope);
    const key = selectedKey(selector, reader);
    const byKey = remember(this.scopesByKey, scopes, () => groupBy(scopes, (scope) => scope.key));
    const chosen = key === undefined ? undefined : byKey.get(key);
    if (chosen) return this.traceOutputs(call, chosen, path);
    return this.once(reader.scope, call, path, () => mergeByBlock(draft, this.traceOutputs(call, scopes, path)));
  }

  private traceOutputs(call: BlockId, scopes: Scope[], path: Path): Trace {
    const { draft } = this;
    const named = draft.blockIds.get(`${draft.block(call).address}.output.${path[0]}`);
    const outputs = named === undefined ? (draft.outputs.get(call) ?? []) : [named];
    const rest = named === undefined ? [] : path.slice(1);
    const trace = merge(scopes.flatMap((scope) => outputs.map((output) => this.traceNamed(output, scope, rest))));
    return outputs.length > 1 ? loosen(trace) : trace;
  }

  private traceNamed(id: BlockId, scope: Scope, path: Path): Trace {
    return this.once(scope, id, path, () => {
      const evaluated = this.evaluation.traceNamed(id, scope, path);
      if (evaluated) return evaluated;
      if (this.draft.block(id).kind === 'variable') return this.traceVariable(id, scope, path);
      const references = this.draft.namedValues.get(id)?.references;
      if (!references) return { leads: [], hidden: [{ local: id, scope, via: [id] }], inputs: [id] };
      return through([id], this.traceAll(references, { scope }, path));
    });
  }

  private traceVariable(id: BlockId, { call, parent, key }: Scope, path: Path): Trace {
    if (call === null || !parent) return { ...NO_TRACE, inputs: [id] };
    const { arguments: all = [], repetition } = this.draft.calls.get(call) ?? {};
    const references = all.find((read) => read.at[0] === this.draft.block(id).name)?.references ?? [];
    const trace = this.traceAll(references, { scope: parent, key, repetition }, path);
    // An argument made of constants alone is itself what someone edits.
    return through([id], trace.leads.length || trace.inputs.length ? trace : { ...trace, inputs: [id] });
  }

  private once(scope: Scope, block: BlockId, path: Path, make: () => Trace): Trace {
    const traces = rememberPair(this.traces, block, path.join('.'), () => new Map<Scope, Trace>());
    const known = traces.get(scope);
    if (known || this.depth >= DEEPEST) return known ?? NO_TRACE;
    traces.set(scope, NO_TRACE);
    this.depth++;
    const trace = make();
    this.depth--;
    traces.set(scope, trace);
    return trace;
  }
}

function selectedKey(selector: Reference['selector'], reader: Reader): InstanceKey | undefined {
  return typeof selector === 'object' ? selector.literal : selector === 'own' ? reader.key : undefined;
}
