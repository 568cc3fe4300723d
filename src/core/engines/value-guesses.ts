/** Guesses whether a value comes back the same when no state and no catalog says. */
import { at, own } from '../base/collections';
import { blockOf, plannedOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { Block, InstanceId, ValueShape } from '../model/stack';
import type { Assumptions, Question, Rationale } from './assumptions';
import { ASSUMED } from './confidence';
import type { Action } from './decision';
import type { ValueDiff } from './value-oracle';

type Opinion = Pick<Question, 'suggested' | 'rationale' | 'safe'>;

function opinion(
  rule: Exclude<Rationale['rule'], 'built-from' | 'seen-on-others'>,
  suggested: boolean,
  safe?: boolean,
): Opinion {
  return { rationale: { rule }, suggested, safe };
}

/** `latest_version`, `generation`, `last_modified`, `qualified_arn`. A product's version, such as `engine_version`, is none. */
const COUNTER =
  /(^|\.)((latest_|default_|resource_|current_)?version(_id|_number)?|(\w+_)?(revision|generation|serial)(_id)?|last_\w*(modified|updated?)\w*|updated?_(at|time)|qualified_\w*arn)$/;

export class ValueGuesser {
  constructor(
    private readonly model: Model,
    private readonly assumptions: Assumptions,
  ) {}

  computed(id: InstanceId, name: string, action: Action): ValueDiff {
    const block = blockOf(this.model, id);
    // What is asked of the plan's replacement must not be asked again of the other engine's update.
    if (action === 'update' && plannedOf(this.model, id).action === 'replace')
      return { differs: COUNTER.test(name), confidence: ASSUMED };
    return this.ask(id, name, action === 'update' ? ':update' : '', () => {
      const changed = own(this.model.afterState?.changedByType, `${block.type} ${action} ${name}`);
      if (changed !== undefined)
        return { suggested: !changed, rationale: { rule: 'seen-on-others', action }, safe: changed && name === 'id' };
      if (COUNTER.test(name)) return opinion('counter', false);
      if (action === 'update') return opinion('updated-in-place', true);
      const shape = this.shapeIn(block, name);
      if (!this.model.plan?.fromSources) return fromShape(name, shape);
      if (shape?.look === 'plain') return opinion('usually-kept', true);
      return name === 'id' || name === 'arn' ? opinion('new-id', false, true) : opinion('no-old-value', false);
    });
  }

  ofNewResource(id: InstanceId, name: string): ValueDiff {
    return this.ask(id, name, ':new', () => opinion('new-resource', false, true));
  }

  deferredRead(id: InstanceId): ValueDiff {
    return this.ask(id, undefined, '', () => opinion('deferred-read', true));
  }

  unexplainedArgument(id: InstanceId, path: string): ValueDiff {
    return this.ask(id, path, ':argument', () =>
      // A preview makes more unknown than a plan does, and most of it comes from data sources.
      this.model.plan?.program ? opinion('unknown-in-preview', true) : opinion('unexplained', false),
    );
  }

  /** One guess serves all instances of a block. */
  private ask(id: InstanceId, path: string | undefined, variant: string, opine: () => Opinion): ValueDiff {
    const { afterState } = this.model;
    const key = `same:${blockOf(this.model, id).address}${path === undefined ? '' : `.${path}`}${variant}`;
    const asked = this.assumptions.ask(key, id, () => ({
      kind: 'same-value',
      path,
      settledBy: this.model.plan?.program || this.model.plan?.fromSources || afterState ? undefined : 'state-after',
      ...opine(),
    }));
    return { differs: !asked.answer, confidence: asked };
  }

  /** A generated value can lack digits by luck, so one generated sibling decides for the block. */
  private shapeIn(block: Block, name: string): ValueShape | undefined {
    const shapes = block.instances.flatMap((id) => own(at(this.model.instances, id).attributes, name)?.shape ?? []);
    return shapes.find(({ look }) => look === 'generated') ?? shapes[0];
  }
}

function fromShape(name: string, shape: ValueShape | undefined): Opinion {
  if (!shape || shape.look === 'empty') return opinion('no-old-value', false);
  const { look, builtFrom, sharedWith } = shape;
  if (sharedWith.length) return opinion('shared', true);
  if (look === 'generated')
    return opinion('looks-generated', false, (name === 'id' || name === 'arn') && !builtFrom.length);
  if (builtFrom.length) return { suggested: true, rationale: { rule: 'built-from', paths: builtFrom } };
  return name === 'id' ? opinion('new-id', false) : opinion('looks-plain', true);
}
