/** Guesses whether a value comes back the same when no state and no catalog says. */
import { blockOf } from '../model/lookup';
import type { Block, InstanceId, Model, ValueShape } from '../model/model';
import { at, own } from '../base/collections';
import { listInWords } from '../base/words';
import { ADVICE, type Assumptions, type Question } from './assumptions';
import type { Action } from './run';
import type { ValueDiff } from './value-oracle';

type Opinion = Pick<Question, 'suggested' | 'why' | 'safe'>;

export class ValueGuesser {
  constructor(
    private readonly model: Model,
    private readonly assumptions: Assumptions,
  ) {}

  /** With `isRebuilt`, something that the old value was made from differs. */
  computed(id: InstanceId, name: string, action: Action, isRebuilt: boolean): ValueDiff {
    if (isRebuilt) {
      return this.ask(id, name, ':rebuilt', () => ({
        suggested: false,
        safe: true,
        why: 'It is built from a value that changes.',
      }));
    }
    const block = blockOf(this.model, id);
    return this.ask(id, name, action === 'update' ? ':update' : '', () => {
      const evidence = this.fromSiblings(block, name, action);
      if (evidence || action !== 'update') return evidence ?? fromShape(name, this.shapeIn(block, name));
      return { suggested: true, why: 'An update in place leaves most computed values as they were.' };
    });
  }

  ofNewResource(id: InstanceId, name: string): ValueDiff {
    const why = 'The resource is new, so its value is taken to differ from the one that its readers held.';
    return this.ask(id, name, ':new', () => ({ suggested: false, safe: true, why }));
  }

  deferredRead(id: InstanceId): ValueDiff {
    return this.ask(id, 'the result', ':read', () => ({
      suggested: true,
      why: 'It is only read later, with arguments that do not change.',
    }));
  }

  unexplainedArgument(id: InstanceId, path: string): ValueDiff {
    return this.ask(id, path, ':argument', () => ({
      suggested: false,
      why: 'It is unknown in the plan, and the inputs do not show what makes it so.',
    }));
  }

  /** One guess serves all instances of a block. */
  private ask(id: InstanceId, topic: string, variant: string, opinion: () => Opinion): ValueDiff {
    const { address } = blockOf(this.model, id);
    const key = variant === ':read' ? `same:${address}` : `same:${address}.${topic}${variant}`;
    const { answer, confidence } = this.assumptions.ask(key, id, () => ({
      kind: 'same-value',
      topic,
      settledBy: this.model.afterState && !this.model.afterState.partial ? undefined : ADVICE.afterState,
      ...opinion(),
    }));
    return { differs: !answer, confidence };
  }

  private fromSiblings({ type }: Block, name: string, action: Action): Opinion | null {
    const changed = own(this.model.afterState?.changedByType, `${type} ${action} ${name}`);
    if (changed === undefined) return null;
    const why = `In the state after the apply it ${changed ? 'changed on every' : 'survived on another'} ${type} that was ${action}d.`;
    return { suggested: !changed, why, safe: changed && name === 'id' };
  }

  /** A generated value can lack digits by luck, so one generated sibling decides for the block. */
  private shapeIn(block: Block, name: string): ValueShape | undefined {
    const shapes = block.instances.flatMap((id) => own(at(this.model.instances, id).attributes, name)?.shape ?? []);
    return shapes.find(({ look }) => look === 'generated') ?? shapes[0];
  }
}

function fromShape(name: string, shape: ValueShape | undefined): Opinion {
  if (!shape || shape.look === 'empty') return { suggested: false, why: 'It has no old value to go by.' };
  const { look, builtFrom, sharedWith } = shape;
  if (sharedWith.length) {
    return { suggested: true, why: `A resource that it depends on has the same ${name}, which does not change.` };
  }
  if (look === 'generated') {
    const isIdentifier = name === 'id' || name === 'arn';
    return { suggested: false, safe: isIdentifier && !builtFrom.length, why: 'Its old value looks generated.' };
  }
  if (builtFrom.length) {
    return {
      suggested: true,
      why: `It is built from ${listInWords(builtFrom)}, which ${builtFrom.length > 1 ? 'do' : 'does'} not change.`,
    };
  }
  if (name === 'id') return { suggested: false, why: 'A new object usually gets a new id.' };
  return { suggested: true, why: 'Its old value is plain words, with nothing that looks generated.' };
}
