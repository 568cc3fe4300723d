/** What these inputs do not reveal about this plan, and which file would. */
import { ADVICE } from '../engines/assumptions';
import type { Run, Wait } from '../engines/run';
import { blockOf, originsOf } from '../model/lookup';
import type { InstanceId, Model } from '../model/model';
import { at, unique } from '../base/collections';
import { listInWords, plural } from '../base/words';
import type { Guess, Prediction, Uncertainty } from './analysis';
import { changingInstances } from './causes';

type Check = (prediction: Prediction, changing: InstanceId[], guesses: Guess[]) => Uncertainty | null;

function ifAny(
  id: string,
  instances: InstanceId[],
  text: string,
  settledBy?: Uncertainty['settledBy'],
): Uncertainty | null {
  return instances.length ? { id, text, instances, settledBy } : null;
}

function waitingBy({ steps }: Run, test: (wait: Wait) => boolean): InstanceId[] {
  return unique(steps.flatMap(({ instance, waits }) => (instance !== null && waits.some(test) ? instance : [])));
}

function subjectsOf(guesses: Guess[], kind: Guess['kind']): InstanceId[] {
  return unique(guesses.flatMap((guess) => (guess.kind === kind ? guess.subjects : [])));
}

function readsHiddenLocal(model: Model, id: InstanceId): boolean {
  return blockOf(model, id).links.some(
    ({ to }) => at(model.blocks, to).kind === 'local' && at(model.blocks, to).definedBy === 'none',
  );
}

const CHECKS: Check[] = [
  ({ model }, changing) =>
    ifAny(
      'no-configuration',
      model.plan?.hasConfiguration ? [] : changing,
      'This plan has no configuration, so its references come only from the dependencies stored in state, if any.',
      ADVICE.binaryPlan,
    ),

  ({ model }, changing) =>
    ifAny(
      'targeted',
      model.plan?.targeted ? changing : [],
      'This plan covers only part of the configuration. Pulumi is shown changing nothing else of its own accord.',
    ),

  (_, __, guesses) => {
    const count = guesses.filter(
      ({ kind, settledBy }) => kind === 'same-value' && settledBy === ADVICE.afterState,
    ).length;
    const text = `Whether ${plural(count, 'unknown value comes', 'unknown values come')} back the same is a guess.`;
    return ifAny('unknown-values', count ? subjectsOf(guesses, 'same-value') : [], text, ADVICE.afterState);
  },

  ({ model }, __, guesses) => {
    const subjects = subjectsOf(guesses, 'forcing');
    const types = unique(subjects.map((id) => blockOf(model, id).type));
    const named = listInWords(
      types.length > 3 ? [...types.slice(0, 2), plural(types.length - 2, 'other type')] : types,
    );
    return ifAny(
      'forcing',
      subjects,
      `Some arguments of ${named} may force replacement. Neither the plan nor the catalog says.`,
      ADVICE.catalog,
    );
  },

  ({ model }, changing) => {
    const recovered = changing.filter((id) => originsOf(at(model.instances, id)).some(({ inferred }) => inferred));
    const text = `Plan JSON leaves out locals, dynamic blocks and triggers. The references of ${plural(recovered.length, 'resource')} were recovered from stored dependencies and matching values, and are drawn dotted.`;
    return ifAny('inferred-references', recovered, text, ADVICE.binaryPlan);
  },

  ({ model }, changing) => {
    const blind = changing.filter((id) => at(model.instances, id).action === 'create' && readsHiddenLocal(model, id));
    const text = `${plural(blind.length, 'new resource reads', 'new resources read')} locals, which plan JSON leaves out, so some of the order may be missing.`;
    return ifAny('hidden-locals', blind, text, ADVICE.binaryPlan);
  },

  ({ model }, changing) =>
    ifAny(
      'lifecycle',
      changing.filter((id) => at(model.instances, id).action === 'replace' && blockOf(model, id).definedBy === 'plan'),
      'Plan JSON leaves out lifecycle blocks, so prevent_destroy, ignore_changes, triggers that did not fire and create_before_destroy on what is not replaced cannot be seen.',
      ADVICE.binaryPlan,
    ),

  (_, __, guesses) =>
    ifAny(
      'stored-create-first',
      subjectsOf(guesses, 'stored-create-first'),
      'Whether a removed resource was create-first is only in the state. It decides whether the delete comes early or late.',
      ADVICE.binaryPlan,
    ),

  ({ model, runs: { pulumi } }) => {
    const firm = (step: number): boolean => at(pulumi.steps, step).op !== 'join';
    const racing = waitingBy(
      pulumi,
      ({ on, rule, certainty }) =>
        certainty === 'chance' && (rule === 'delete-waves' || (rule === 'condemned-chain' && firm(on))),
    );
    if (model.pulumiState.exported) {
      return ifAny(
        'races',
        racing,
        'Some of Pulumi’s early deletes race, so their order varies from run to run. No file settles that.',
      );
    }
    return ifAny(
      'delete-order',
      racing,
      'Pulumi orders its deletes by its saved state, so the order shown among unrelated ones is a guess.',
      ADVICE.stackExport,
    );
  },
];

export function listUncertainties(prediction: Prediction, guesses: Guess[]): Uncertainty[] {
  const changing = changingInstances(prediction);
  return CHECKS.flatMap((check) => check(prediction, changing, guesses) ?? []);
}
