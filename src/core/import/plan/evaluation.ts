/** Evaluates the sources against the plan's values, and turns the trails of the results into leads. */
import { inModule } from '../../base/address';
import { at, groupBy, own, remember } from '../../base/collections';
import {
  instancesValue,
  rootModule,
  type Host,
  type Key,
  type ModuleInstance,
  type NamedKind,
} from '../../hcl/modules';
import { attempt, pick } from '../../hcl/parts';
import { fromPlain, sourcedValue } from '../../hcl/plain';
import type { Expression } from '../../hcl/syntax';
import { trailFolder, type Trail } from '../../hcl/trail';
import { Failure, readsOf, symbol, valueOf, type Value } from '../../hcl/value';
import type { Configuration } from '../../input/configuration';
import type { PlanJson } from '../../input/plan-json';
import type { Block, BlockId, InstanceId } from '../../model/stack';
import { newScope, type Draft, type Scope } from '../draft';
import { isKept } from '../records';
import { merge, mergeByBlock, NO_TRACE, through, type Lead, type Trace } from './leads';

/** Follows a local, a variable, an output or a whole module that only plan JSON describes. */
type TraceInPlan = (block: BlockId, scope: Scope, path: readonly string[]) => Trace;

const PREFIXES: Partial<Record<Block['kind'], NamedKind>> = { variable: 'var', local: 'local', output: 'output' };

/** A plan leaves out ephemeral variables, and a trimmed one all. Their defaults need not be what was used. */
export function inputsOf({ variables }: PlanJson): Host['input'] {
  return (name) => {
    const value = own(variables, name)?.value;
    return value === undefined ? symbol(`var.${name}`, []) : fromPlain(value);
  };
}

export class Evaluation {
  private readonly root: ModuleInstance;
  private readonly modules = new Map<Scope, ModuleInstance>();
  private readonly scopes = new Map<ModuleInstance, Scope>();
  private readonly scopesByKey = new Map<Scope[], Map<Key, Scope[]>>();
  /** What only plan JSON describes. A trail numbers these from -1 down, and instances by their ids. */
  private readonly undefinedValues: [BlockId, Scope][] = [];
  private readonly fold = trailFolder<Trace>((trail, parts) => this.sum(trail, parts));

  constructor(
    private readonly draft: Draft,
    input: Host['input'],
    sources: Configuration | undefined,
    private readonly traceInPlan: TraceInPlan,
    /** With `before`, each object that exists is read as it is now. */
    private readonly moment: 'before' | 'after' = 'after',
  ) {
    const host: Host = {
      sourceOf: (path) => sources?.get(path)?.syntax,
      input,
      resource: (module, name) => this.resource(module, name),
      undefinedValue: (module, kind, name) => this.undefinedValue(module, kind, name),
      keysOf: (module, call) => {
        const scopes = this.scopeOf(module).children.get(
          draft.blockIds.get(inModule(module.path, `module.${call}`)) ?? -1,
        );
        return scopes?.filter(({ members }) => members.size).map(({ key }) => key);
      },
    };
    this.root = rootModule(host, draft.instances.length);
  }

  /** As one object. Undefined without the block's source. */
  argumentsOf(id: InstanceId): Value | undefined {
    const { block, key } = this.draft.instance(id);
    const syntax = this.draft.resources.get(block)?.syntax;
    return syntax && this.moduleAt(this.draft.scopeOf(id)).argumentsOf(syntax, key);
  }

  traceExpression(id: InstanceId, expression: Expression): Trace {
    const { block, key } = this.draft.instance(id);
    const syntax = this.draft.resources.get(block)?.syntax;
    return syntax ? this.traceOf([this.moduleAt(this.draft.scopeOf(id)).evaluate(expression, syntax, key)]) : NO_TRACE;
  }

  /** Undefined unless the sources define it. */
  traceNamed(id: BlockId, scope: Scope, path: readonly string[]): Trace | undefined {
    const { kind, name } = this.draft.block(id);
    const [prefix, module] = [PREFIXES[kind], this.moduleAt(scope)];
    if (!prefix || !module.defines(prefix, name)) return undefined;
    let value = module.named(prefix, name);
    for (const step of path) {
      const part = attempt(() => pick(value, valueOf(step), true));
      // Plan JSON drops the indexes from a path, so the name may be that of any element's part.
      if (part instanceof Failure) return withLeads(this.traceOf([value]), (lead) => ({ ...lead, trust: 'loose' }));
      value = part;
    }
    return this.traceOf([value]);
  }

  traceOf(values: readonly Value[]): Trace {
    const traces = values.map(readsOf).map((trail) => (trail ? this.fold(trail) : NO_TRACE));
    return traces.length === 1 ? at(traces, 0) : mergeByBlock(this.draft, merge(traces));
  }

  private sum(trail: Trail, parts: Trace[]): Trace {
    const { draft } = this;
    const [behind] = parts;
    switch (trail.kind) {
      case 'source': {
        const { object, path } = trail;
        if (object < 0) return this.traceInPlan(...at(this.undefinedValues, -1 - object), path);
        return { ...NO_TRACE, leads: [{ group: draft.groupOf([object]), path, via: [], trust: 'evaluated' }] };
      }
      case 'all':
        return mergeByBlock(draft, merge(parts));
      case 'via': {
        const blocks = trail.names.flatMap((name) => draft.blockIds.get(name) ?? []);
        if (behind) return through(blocks, behind);
        const input = blocks.findLast((id) => draft.block(id).kind !== 'output');
        return input === undefined ? NO_TRACE : { ...NO_TRACE, inputs: [input] };
      }
      case 'bearing': {
        const { bearing } = trail;
        const trace = bearing === 'obscures' ? { ...at(parts, 0), inputs: [] } : at(parts, 0);
        return withLeads(trace, (lead) =>
          bearing === 'guessed'
            ? { ...lead, trust: lead.trust === 'loose' ? 'loose' : 'guessed' }
            : { ...lead, bearing: lead.bearing === 'obscures' ? 'obscures' : bearing },
        );
      }
    }
  }

  private resource(module: ModuleInstance, name: string): Value {
    const { draft } = this;
    const block = draft.blockIds.get(inModule(module.path, name));
    const { kind } = draft.resources.get(block ?? -1)?.repetition ?? {};
    const kept = (this.scopeOf(module).members.get(block ?? -1) ?? []).filter((id) => isKept(draft.instance(id)));
    const objects = new Map<Key, Value>();
    for (const id of kept) {
      const { address, key } = draft.instance(id);
      const { before, after, unknown } = draft.valuesOf(id);
      const old = this.moment === 'before' ? before : null;
      objects.set(key, sourcedValue({ object: id, name: address }, old ?? after ?? {}, old ? undefined : unknown));
    }
    // The plan lacks what is outside its targets, and what is never stored.
    const syntax = module.definitions.resources.get(name);
    const isLeftOut = !kept.length && (!syntax || module.keysOf(syntax)?.length);
    return isLeftOut ? symbol(name, []) : instancesValue(kind, objects);
  }

  private undefinedValue(module: ModuleInstance, kind: NamedKind, name?: string): Value {
    const address = name === undefined ? module.path : inModule(module.path, `${kind}.${name}`);
    const block = this.draft.blockIds.get(address);
    if (block === undefined) return symbol(address, []);
    const object = -this.undefinedValues.push([block, this.scopeOf(module)]);
    return sourcedValue({ object, name: `${object}` }, undefined, true);
  }

  private moduleAt(scope: Scope): ModuleInstance {
    const { parent, call, key } = scope;
    return remember(this.modules, scope, () =>
      parent && call !== null ? this.moduleAt(parent).child(this.draft.block(call).name, key) : this.root,
    );
  }

  /** A module instance that holds no resources is not in the plan, and gets an empty scope. */
  private scopeOf(module: ModuleInstance): Scope {
    const { draft } = this;
    return remember(this.scopes, module, () => {
      if (!module.parent) return draft.rootScope;
      const parent = this.scopeOf(module.parent);
      const call = draft.blockIds.get(module.path) ?? null;
      const siblings = parent.children.get(call ?? -1) ?? [];
      const found = remember(this.scopesByKey, siblings, () => groupBy(siblings, ({ key }) => key)).get(module.key);
      return found?.[0] ?? newScope(module.path, module.key, parent, call);
    });
  }
}

function withLeads(trace: Trace, change: (lead: Lead) => Lead): Trace {
  return trace.leads.length ? { ...trace, leads: trace.leads.map(change) } : trace;
}
