import { at } from '../base/collections';
import { findComponents, shortestPath, type Components } from '../base/graph';
import { nameOf, titleOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId, Link } from '../model/stack';
import type { Certainty, Op, Step, StepIndex, Wait, WaitRule } from './run';

const STRENGTH: Record<Certainty, number> = { chance: 0, inferred: 1, guaranteed: 2 };

export function certaintyOf({ inferred }: { inferred?: boolean }): Certainty {
  return inferred ? 'inferred' : 'guaranteed';
}

export function weaker(one: Certainty, other: Certainty): Certainty {
  return STRENGTH[one] <= STRENGTH[other] ? one : other;
}

export function isStronger(one: Certainty, other: Certainty): boolean {
  return STRENGTH[one] > STRENGTH[other];
}

/** The reason nearest to the waiting step, unless a reference only leads to a module's start or to a provider. */
export function tellingRule(nearer: WaitRule, further: WaitRule): WaitRule {
  const isDetour = nearer === 'reference' && (further === 'module' || further === 'provider');
  return nearer === 'through' || isDetour ? further : nearer;
}

/** A wait that passes through a join. */
export function chained(first: Wait, next: Wait): Wait {
  return {
    on: next.on,
    rule: tellingRule(first.rule, next.rule),
    certainty: weaker(first.certainty, next.certainty),
  };
}

export interface OrderedSteps {
  steps: Step[];
  cycle: StepIndex[] | null;
  /** Where each node of the graph went; -1 for a join that was dropped. */
  moved: Int32Array;
}

/** Steps and joins while an engine adds them. */
export class StepGraph {
  readonly steps: Step[] = [];
  /** By instance: its create, update or read, and its delete or forget. */
  readonly applies = new Map<InstanceId, StepIndex>();
  readonly removals = new Map<InstanceId, StepIndex>();

  constructor(private readonly model: Model) {}

  addStep(op: Op, instance: InstanceId): StepIndex {
    const step = this.add(`${op} ${nameOf(this.model, instance)}`, op, instance);
    if (at(this.model.instances, instance).urn !== undefined)
      at(this.steps, step).title = titleOf(this.model, instance);
    (op === 'delete' || op === 'forget' ? this.removals : this.applies).set(instance, step);
    return step;
  }

  addJoin(name: string): StepIndex {
    return this.add(name, 'join', null);
  }

  wait(step: StepIndex, on: StepIndex, rule: WaitRule = 'through', certainty: Certainty = 'guaranteed'): Wait {
    const wait = { on, rule, certainty };
    at(this.steps, step).waits.push(wait);
    return wait;
  }

  readonly waitsOf = (step: StepIndex): StepIndex[] => at(this.steps, step).waits.map(({ on }) => on);

  /** Drops the waits that `isDoubtful` picks wherever they lie on a cycle. Says whether there was a cycle. */
  dropOnCycles(isDoubtful: (wait: Wait) => boolean, { componentOf, hasCycle } = this.components()): boolean {
    if (!hasCycle) return false;
    this.steps.forEach((step, index) => {
      step.waits = step.waits.filter((wait) => componentOf[wait.on] !== componentOf[index] || !isDoubtful(wait));
    });
    return true;
  }

  /** Sorts the steps after what they wait for, and drops the joins that join nothing. */
  finish(): OrderedSteps {
    let sorted = this.components();
    // A guess of ours must never invent a cycle.
    if (this.dropOnCycles(({ certainty }) => certainty !== 'guaranteed', sorted)) sorted = this.components();
    if (!sorted.hasCycle) return this.compact(sorted.order);
    const moved = Int32Array.from(this.steps.keys());
    return { steps: uniquelyNamed(this.steps), cycle: this.shortestCycle(sorted.componentOf), moved };
  }

  private components(): Components {
    return findComponents(this.steps.length, this.waitsOf);
  }

  private shortestCycle(componentOf: Int32Array): StepIndex[] | null {
    const inside = (index: StepIndex): StepIndex[] =>
      this.waitsOf(index).filter((on) => componentOf[on] === componentOf[index]);
    const onCycles = [...this.steps.keys()].filter((index) => inside(index).length);
    const start = onCycles.find((index) => at(this.steps, index).op !== 'join') ?? at(onCycles, 0);
    return shortestPath(start, start, inside);
  }

  private compact(order: StepIndex[]): OrderedSteps {
    const { steps } = this;
    const lastWaiter = new Int32Array(steps.length).fill(-1);
    const position = new Int32Array(steps.length);
    for (const index of order) {
      const step = at(steps, index);
      const waits: Wait[] = [];
      for (let wait of step.waits) {
        const target = at(steps, wait.on);
        if (target.op === 'join' && target.waits.length < 2) {
          if (!target.waits[0]) continue;
          wait = chained(wait, target.waits[0]);
        }
        if (lastWaiter[wait.on] !== index) {
          lastWaiter[wait.on] = index;
          position[wait.on] = waits.push(wait) - 1;
        } else if (isStronger(wait.certainty, at(waits, at(position, wait.on)).certainty)) {
          waits[at(position, wait.on)] = wait;
        }
      }
      step.waits = waits;
    }

    const needed = new Uint8Array(steps.length);
    for (const index of order.toReversed()) {
      const { op, waits } = at(steps, index);
      if (op !== 'join') needed[index] = 1;
      if (needed[index]) for (const { on } of waits) needed[on] = 1;
    }
    const kept = order.filter((index) => needed[index]);
    const moved = new Int32Array(steps.length).fill(-1);
    kept.forEach((index, place) => (moved[index] = place));
    const compacted = kept.map((index) => at(steps, index));
    for (const { waits } of compacted) for (const wait of waits) wait.on = at(moved, wait.on);
    return { steps: uniquelyNamed(compacted), cycle: null, moved };
  }

  private add(id: string, op: Step['op'], instance: InstanceId | null): StepIndex {
    return (
      this.steps.push({ id, op, instance, waits: [], start: null, end: null, failed: false, timing: 'estimated' }) - 1
    );
  }
}

/** Joins are named for what they are, and numbered to tell them apart. */
function uniquelyNamed(steps: Step[]): Step[] {
  steps.forEach((step, index) => {
    if (step.op === 'join') step.id = `#${index} ${step.id}`;
  });
  return steps;
}

export function ruleOf({ role }: Link): WaitRule {
  return role === 'depends_on' ? 'depends-on' : 'reference';
}
