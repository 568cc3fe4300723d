/** What the inputs do not reveal, and where the real engine would refuse what a run shows. */
import type { Results } from '../analysis/results';
import type { UncertaintyResult } from '../analysis/uncertainties';
import { at, unique } from '../base/collections';
import { listInWords, plural } from '../base/words';
import type { Caveat, Run } from '../engines/run';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';
import { ADVICE, type FileAdvice } from './guesses';
import { describeInstances, typeTitle, someOf } from './wording';

/** Something that these inputs do not reveal about this plan. */
export interface Uncertainty {
  id: string;
  text: string;
  instances: InstanceId[];
  settledBy?: FileAdvice;
}

const UNCERTAINTIES: Record<UncertaintyResult['id'], (instances: InstanceId[], results: Results) => string> = {
  'not-recorded': () =>
    'This export is from an earlier Planwalk, and lacks facts such as deletion protection. Add the plan JSON to check them.',
  'no-configuration': (_, { model }) =>
    `${model.plan?.program ? 'Events hold no dependencies' : 'This plan has no configuration'}, so references and order may be missing.`,
  'no-export': () =>
    'A plain preview leaves out unchanged resources, and any removed one that is destroyed along with a replacement.',
  targeted: () => 'This plan covers only part of the configuration, and so does the prediction.',
  'unknown-values'(_, { guesses }) {
    const { length } = guesses().filter(({ settledBy }) => settledBy === 'state-after');
    return `${plural(length, 'value is', 'values are')} known after apply. Whether ${length === 1 ? 'it changes' : 'they change'} is a guess.`;
  },
  forcing(instances, { model }) {
    const types = unique(instances.map((id) => typeTitle(model, id)));
    const named = types.length > 3 ? [...types.slice(0, 2), plural(types.length - 2, 'other type')] : types;
    return `Some arguments of ${listInWords(named)} may force replacement. Neither the plan nor the catalog says.`;
  },
  'inferred-references': ({ length }) =>
    `Plan JSON leaves out locals, dynamic blocks and triggers. The references of ${plural(length, 'resource')} are inferred.`,
  'hidden-locals': ({ length }) =>
    `${plural(length, 'new resource uses', 'new resources use')} locals, dynamic blocks or conditions, which plan JSON leaves out, so some of the order may be missing.`,
  'hidden-actions': () => 'Plan JSON leaves out what an action reads, so some of the order may be missing.',
  'may-change': (instances, { model }) => `The edit may also reach ${describeInstances(model, instances)}.`,
  unevaluated: (instances, { model }) =>
    `Some expressions of ${describeInstances(model, instances)} could not be worked out, so what they read is inferred.`,
  'guessed-edits': (instances, { model }) =>
    `Some arguments of ${describeInstances(model, instances)} seem to be edited, and are taken to change. ${model.plan?.fromSources ? 'A plan' : 'The state after the apply'} would show if they equal the old value or a default.`,
  'hidden-edits': (instances, { model }) =>
    `Pulumi avoids replacing ${describeInstances(model, instances)} only if you did not edit the forcing argument. Plan JSON hides an edit to a value that is known after apply.`,
  'inherited-create-first': (instances, { model }) =>
    `On Pulumi, create_before_destroy in a module may spread to ${describeInstances(model, instances)}. Plan JSON does not say.`,
  lifecycle: () => 'Plan JSON leaves out lifecycle blocks, such as prevent_destroy and ignore_changes.',
  'stored-create-first': () =>
    'A removed resource is destroyed last if it had create_before_destroy. Plan JSON does not say.',
  races: () => 'Some of Pulumi’s deletes race, so their order varies from run to run.',
  'delete-order': () => 'Pulumi’s state orders its deletes, so the order among unrelated ones is a guess.',
};

export function describeUncertainty(results: Results, { id, instances, settledBy }: UncertaintyResult): Uncertainty {
  return { id, text: UNCERTAINTIES[id](instances, results), instances, settledBy: settledBy && ADVICE[settledBy] };
}

const CAVEATS: Record<Caveat['kind'], (subjects: string) => string> = {
  errored: () => 'It failed while planning, so it is incomplete and cannot be applied.',
  forgotten: (subjects) =>
    `pulumi-hcl rejects a removed block that keeps its object. Run pulumi state delete for ${subjects} first.`,
  ephemeral: (subjects) => `pulumi-hcl does not parse ephemeral blocks, such as ${subjects}.`,
  enabled: (subjects) => `pulumi-hcl rejects lifecycle.enabled, on ${subjects}. Its prediction assumes count instead.`,
  'keeps-old': (subjects) =>
    `pulumi-hcl rejects lifecycle.destroy, on ${subjects}. Without it, the old object is destroyed.`,
  actions: (subjects) => `pulumi-hcl has no actions, so it would not run ${subjects}.`,
  importing: (subjects) => `Pulumi refuses to replace a resource while it is being imported: ${subjects}.`,
  protected: (subjects) => `Pulumi would stop with an error, because the stack protects ${subjects}.`,
  'prevent-destroy': (subjects) => `Pulumi would refuse to delete ${subjects}, which has prevent_destroy.`,
  drifted: (subjects) =>
    `Pulumi notices the drift on ${subjects} only if it is run with --refresh, which this assumes.`,
  tainted: (subjects) =>
    `A failed create does not taint on Pulumi. This assumes that ${subjects} is tainted there too.`,
};

export function describeCaveats(model: Model, { caveats }: Run): string[] {
  return caveats.map(({ kind, instances, blocks }) =>
    CAVEATS[kind](
      blocks ? someOf(blocks.map((id) => at(model.blocks, id).address)) : describeInstances(model, instances),
    ),
  );
}
