/** Resources that meet a different fate, and those that would if a guess were wrong. */
import { Assumptions, type Asked, type Lean } from '../../engines/assumptions';
import { both, groundsOf } from '../../engines/grounds';
import { decideUpdates } from '../../engines/opentofu/fates';
import { plannedAction } from '../../engines/planned';
import { decidePulumi } from '../../engines/pulumi';
import { blockOf } from '../../model/lookup';
import type { InstanceId } from '../../model/model';
import { at, groupBy, own, unique } from '../../util/collections';
import type { OutcomeDivergence, Prediction } from '../analysis';
import { conditionOf } from '../guesses';
import { playingOf } from '../predict';
import { DOES, engineName } from '../wording';
import type { Parting } from './parting';
import { outcomeRemedy } from './remedies';
import { outcomeSentence } from './sentences';

export function findOutcomes(prediction: Prediction, assumptions: Assumptions): OutcomeDivergence[] {
  const { opentofu, pulumi } = prediction.runs;
  const partings = pulumi.fates.flatMap((fate, id): Parting | [] => {
    const planned = at(opentofu.fates, id);
    if (planned.action === fate.action) return [];
    return { id, opentofu: planned.action, pulumi: fate, world: pulumi.fates, grounds: both(groundsOf(fate), planned) };
  });
  const seen = new Set(partings.map(({ id }) => id));
  const possible = (['spare', 'replace'] as const).flatMap((lean) =>
    partingsWhenLeaning(prediction, assumptions, lean, seen),
  );
  return [
    ...fold(prediction, 'outcome', partings, assumptions.asked),
    ...fold(prediction, 'possible', possible, assumptions.asked),
  ];
}

/** Two more simulations, with every open question answered one way and then the other, find all that guesses can change. */
function partingsWhenLeaning(
  prediction: Prediction,
  actual: Assumptions,
  lean: Lean,
  seen: Set<InstanceId>,
): Parting[] {
  if (!actual.wouldChange(lean)) return [];
  const { model, settings, runs } = prediction;
  const leaning = new Assumptions(settings.guesses, lean);
  const { oracle, updates } = decideUpdates(model, leaning);
  const world = decidePulumi(model, leaning, oracle, playingOf(model, settings));
  const chosen = (id: string, asked: Asked): boolean => own(settings.guesses, id) ?? asked.suggested;
  const flipped = new Map([...leaning.asked].filter(([id, asked]) => asked.answer !== chosen(id, asked)));

  return world.flatMap((pulumi, id): Parting | [] => {
    const opentofu = updates.get(id)?.action ?? plannedAction(at(model.instances, id));
    if (opentofu === pulumi.action || seen.has(id)) return [];
    const involved = [
      ...at(runs.pulumi.fates, id).guesses,
      ...pulumi.guesses,
      ...(updates.get(id)?.grounds.guesses ?? []),
    ];
    const guesses = unique(involved).filter((guess) => flipped.has(guess));
    for (const [guess, asked] of guesses.map((one) => [one, flipped.get(one)] as const)) {
      if (asked && !actual.asked.has(guess)) actual.asked.set(guess, { ...asked, answer: chosen(guess, asked) });
    }
    seen.add(id);
    return { id, opentofu, pulumi, world, grounds: { basis: 'assumed', guesses } };
  });
}

function fold(
  prediction: Prediction,
  kind: OutcomeDivergence['kind'],
  partings: Parting[],
  asked: Map<string, Asked>,
): OutcomeDivergence[] {
  const { model, runs } = prediction;
  const keyOf = ({ id, opentofu, pulumi }: Parting): string =>
    `${kind}:${blockOf(model, id).address}:${opentofu}:${pulumi.action}:${pulumi.reasons[0]?.kind ?? ''}`;
  const folded = Array.from(groupBy(partings, keyOf), ([id, alike]): OutcomeDivergence => {
    const first = at(alike, 0);
    const instances = alike.map((parting) => parting.id);
    const grounds = groundsOf(alike.map((parting) => parting.grounds).reduce(both));
    const condition = conditionOf(model, asked, grounds.guesses, kind === 'possible');
    const sentence = outcomeSentence(prediction, first, instances);
    return {
      kind,
      id,
      title: `${engineName(runs.opentofu)} ${DOES[first.opentofu]} · Pulumi ${DOES[first.pulumi.action]}`,
      sentence:
        kind === 'possible'
          ? `Only if ${condition ?? 'a guess is wrong'}: ${sentence}`
          : condition
            ? `${sentence} This holds if ${condition}.`
            : sentence,
      instances,
      remedy: outcomeRemedy(prediction, first),
      ...grounds,
    };
  });
  const destroys = ({ instances: [id = 0] }: OutcomeDivergence): number =>
    Number(at(runs.opentofu.fates, id).action === 'replace' || at(runs.pulumi.fates, id).action === 'replace');
  return folded.toSorted((a, b) => destroys(b) - destroys(a));
}
