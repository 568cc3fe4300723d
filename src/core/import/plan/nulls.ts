/** Modules write most arguments and pass null for those left to the provider. Plan JSON shows only in part which. */
import { own, remember, rememberPair, type PairCache } from '../../base/collections';
import { equal, field, isEmpty, isObject, stringsIn, type Json } from '../../base/json';
import type { Read, Reference } from '../../input/configuration';
import type { PlanJson } from '../../input/plan-json';
import type { Attribute, InstanceId } from '../../model/stack';
import type { Draft, Scope } from '../draft';
import type { Reader } from './trace';
import { indexOfWord } from './value-matcher';
import { readerOf } from './written';

/** The constants that an expression can be made from. Undefined stands for anything else. */
type Ingredients = (Json | undefined)[];

/** Beyond this many, nothing can be told from them. */
const MOST_INGREDIENTS = 16;

export class NullFinder {
  private readonly variables: PairCache<string, Scope, Ingredients> = new Map();
  private readonly reads = new Map<Read[], Map<string, Read>>();

  constructor(
    private readonly draft: Draft,
    private readonly plan: PlanJson,
  ) {}

  /** For a top-level argument that is written, of an instance that the plan does not make anew. */
  settingOf(id: InstanceId, name: string): Pick<Attribute, 'configured' | 'inferred'> {
    const { draft } = this;
    const { block, arguments: all } = draft.instance(id);
    const read = this.readIn(draft.resources.get(block)?.arguments ?? [], name);
    if (!read?.references.length) return { configured: read?.constant !== null };
    const old = draft.oldValue(id, name);
    const prefix = draft.oldValue(id, `${name}_prefix`);
    if (typeof prefix === 'string' && prefix && typeof old === 'string' && old.startsWith(prefix))
      return { configured: false };
    if (all.some(({ path, origins }) => path === name && origins.length)) return { configured: true };

    const ingredients = this.ingredientsOf(read, readerOf(draft, id));
    const shows = (one: Json | undefined): boolean =>
      !isEmpty(one) &&
      (equal(one, old) ||
        (typeof old === 'string' && stringsIn(one).some((text) => text && indexOfWord(old, text) >= 0)));
    if (ingredients.some(shows)) return { configured: true };
    return { configured: ingredients.includes(undefined) || !ingredients.includes(null), inferred: true };
  }

  private readIn(reads: Read[], name: string): Read | undefined {
    const topLevel = (): Map<string, Read> =>
      new Map(reads.flatMap((read) => (read.blockDepth ? [] : [[read.at[0] ?? '', read]])));
    return remember(this.reads, reads, topLevel).get(name);
  }

  private ingredientsOf({ references, constant }: Pick<Read, 'references' | 'constant'>, reader: Reader): Ingredients {
    const found = references.length ? references.flatMap((reference) => this.valuesOf(reference, reader)) : [constant];
    return found.length > MOST_INGREDIENTS ? [undefined] : found;
  }

  private valuesOf({ kind, name, path }: Reference, reader: Reader): Ingredients {
    // An attribute that an object leaves out is optional, and so null.
    const partAt = (value: Json | undefined, names: string[]): Json | undefined =>
      names.reduce<Json | undefined>((part, key) => (isObject(part) ? (field(part, key) ?? null) : part), value);
    if (kind === 'variable') return this.variable(name, reader.scope).map((value) => partAt(value, path));
    if (kind !== 'each' || !reader.repetition) return [undefined];
    const collections = this.ingredientsOf(reader.repetition, { scope: reader.scope });
    return collections.flatMap((value) =>
      value === undefined
        ? [value]
        : field(value, String(reader.key)) === undefined
          ? []
          : [partAt(value, [String(reader.key), ...path])],
    );
  }

  private variable(name: string, scope: Scope): Ingredients {
    const { draft } = this;
    const { call, parent, key } = scope;
    if (call === null || !parent) return [own(this.plan.variables, name)?.value];
    return rememberPair(this.variables, name, scope, () => {
      const { arguments: all, repetition } = draft.calls.get(call) ?? {};
      const read = all && this.readIn(all, name);
      if (read) return this.ingredientsOf(read, { scope: parent, key, repetition });
      const variable = draft.blockIds.get(`${draft.pathOf(call)}.var.${name}`) ?? -1;
      return [
        all && draft.blocks[variable]?.definedBy === 'plan'
          ? (draft.namedValues.get(variable)?.default ?? null)
          : undefined,
      ];
    });
  }
}
