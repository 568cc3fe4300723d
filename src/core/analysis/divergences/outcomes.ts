/** Resources that meet a different fate, and those that would if a guess were wrong. */
import { Assumptions, type Asked, type Lean } from '../../engines/assumptions';
import { combine, confidenceOf } from '../../engines/confidence';
import { decideUpdates } from '../../engines/opentofu/decide';
import { plannedAction } from '../../engines/planned';
import { decidePulumi } from '../../engines/pulumi';
import { blockOf } from '../../model/lookup';
import type { InstanceId } from '../../model/model';
import { at, groupBy, own, unique } from '../../base/collections';
import type { OutcomeDivergence, Prediction } from '../analysis';
import { conditionOf } from '../guesses';
import { playingOf } from '../predict';
import { DOES, engineName } from '../../describe/wording';
import type { ActionDifference } from './parting';
import { outcomeRemedy } from './remedies';
import { outcomeSentence } from './sentences';

export function findOutcomes(prediction: Prediction, assumptions: Assumptions): OutcomeDivergence[] {
  const { opentofu, pulumi } = prediction.runs;
  const differences = pulumi.decisions.flatMap((decision, id): ActionDifference | [] => {
    const planned = at(opentofu.decisions, id);
    if (planned.action === decision.action) return [];
    return {
      id,
      opentofu: planned.action,
      pulumi: decision,
      world: pulumi.decisions,
      confidence: combine(confidenceOf(decision), planned),
    };
  });
  const seen = new Set(differences.map(({ id }) => id));
  const possible = (['spare', 'replace'] as const).flatMap((lean) =>
    differencesWhenLeaning(prediction, assumptions, lean, seen),
  );
  return [
    ...fold(prediction, 'outcome', differences, assumptions.asked),
    ...fold(prediction, 'possible', possible, assumptions.asked),
  ];
}

/** Two more simulations, with every open question answered one way and then the other, find all that guesses can change. */
function differencesWhenLeaning(
  prediction: Prediction,
  actual: Assumptions,
  lean: Lean,
  seen: Set<InstanceId>,
): ActionDifference[] {
  if (!actual.wouldChange(lean)) return [];
  const { model, settings, runs } = prediction;
  const leaning = new Assumptions(settings.guesses, lean);
  const { oracle, updates } = decideUpdates(model, leaning);
  const world = decidePulumi(model, leaning, oracle, playingOf(model, settings));
  const chosen = (id: string, asked: Asked): boolean => own(settings.guesses, id) ?? asked.suggested;
  const flipped = new Map([...leaning.asked].filter(([id, asked]) => asked.answer !== chosen(id, asked)));

  return world.flatMap((pulumi, id): ActionDifference | [] => {
    const opentofu = updates.get(id)?.action ?? plannedAction(at(model.instances, id));
    if (opentofu === pulumi.action || seen.has(id)) return [];
    const involved = [
      ...at(runs.pulumi.decisions, id).guesses,
      ...pulumi.guesses,
      ...(updates.get(id)?.confidence.guesses ?? []),
    ];
    const guesses = unique(involved).filter((guess) => flipped.has(guess));
    for (const [guess, asked] of guesses.map((one) => [one, flipped.get(one)] as const)) {
      if (asked && !actual.asked.has(guess)) actual.asked.set(guess, { ...asked, answer: chosen(guess, asked) });
    }
    seen.add(id);
    return { id, opentofu, pulumi, world, confidence: { basis: 'assumed', guesses } };
  });
}

function fold(
  prediction: Prediction,
  kind: OutcomeDivergence['kind'],
  differences: ActionDifference[],
  asked: Map<string, Asked>,
): OutcomeDivergence[] {
  const { model, runs } = prediction;
  const keyOf = ({ id, opentofu, pulumi }: ActionDifference): string =>
    `${kind}:${blockOf(model, id).address}:${opentofu}:${pulumi.action}:${pulumi.reasons[0]?.kind ?? ''}`;
  const folded = Array.from(groupBy(differences, keyOf), ([id, alike]): OutcomeDivergence => {
    const first = at(alike, 0);
    const instances = alike.map((difference) => difference.id);
    const confidence = confidenceOf(alike.map((difference) => difference.confidence).reduce(combine));
    const condition = conditionOf(model, asked, confidence.guesses, kind === 'possible');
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
      ...confidence,
    };
  });
  const destroys = ({ instances: [id = 0] }: OutcomeDivergence): number =>
    Number(at(runs.opentofu.decisions, id).action === 'replace' || at(runs.pulumi.decisions, id).action === 'replace');
  return folded.toSorted((a, b) => destroys(b) - destroys(a));
}
