import { at, perObject } from '../base/collections';
import type { Model } from '../model/model';

/** The real plan, an experiment and another profile are often wanted in turn. */
const MOST_REMEMBERED = 3;

/** Gives the remembered result for these inputs, if it `holds`, or else computes it. */
export type Stage<Result> = (
  model: Model,
  inputs: unknown[],
  compute: () => Result,
  holds?: (result: Result) => boolean,
) => Result;

/** A stage keeps its last few results for each model. Inputs are compared by identity, and results never change. */
export function createStage<Result>(): Stage<Result> {
  const recent = perObject<Model, { inputs: unknown[]; result: Result }[]>(() => []);
  return (model, inputs, compute, holds = () => true) => {
    const kept = recent(model);
    const place = kept.findIndex(
      (one) => one.inputs.every((input, index) => input === inputs[index]) && holds(one.result),
    );
    const entry = place < 0 ? { inputs, result: compute() } : at(kept.splice(place, 1), 0);
    kept.unshift(entry);
    kept.splice(MOST_REMEMBERED);
    return entry.result;
  };
}
