/** How one difference, finding or guess reads in a report. */
import { plural } from '../../../base/words';
import { nameOf } from '../../../model/lookup';
import type { Model } from '../../../model/model';
import type { InstanceId } from '../../../model/stack';
import type { Divergence } from '../../divergences';
import type { Finding } from '../../findings';
import type { FileAdvice, Guess } from '../../guesses';
import type { Remedy } from '../../remedies';
import { shellWord, type Item } from './section';

const MOST_NAMED = 3;

export function nameInstances(model: Model, ids: readonly InstanceId[]): string {
  const named = ids.slice(0, MOST_NAMED).map((id) => nameOf(model, id));
  return named.join(', ') + (ids.length > MOST_NAMED ? ` and ${plural(ids.length - MOST_NAMED, 'other')}` : '');
}

function withRemedy(item: Item, { text, hcl }: Remedy): Item {
  const details = [...(item.details ?? []), `Remedy: ${text}`];
  return { ...item, details, ...(hcl && { code: { language: 'hcl', text: hcl } }) };
}

export function settledBy(advice: FileAdvice | undefined): string[] {
  if (!advice) return [];
  return [`To settle it, add ${advice.file}${advice.command ? `: \`${advice.command}\`` : '.'}`];
}

export function divergenceItem(model: Model, divergence: Divergence): Item {
  const { kind, title, basis, sentence, instances, remedy } = divergence;
  const details = instances.length > 1 ? [`Concerns ${nameInstances(model, instances)}.`] : [];
  return withRemedy({ title, tags: [kind, basis], text: sentence, details }, remedy);
}

export function findingItem({ title, severity, kind, basis, message, evidence, remedy }: Finding): Item {
  return withRemedy({ title, tags: [severity, kind, basis], text: message, details: evidence.slice(0, 1) }, remedy);
}

export function guessItem({ id, question, answer, suggested, why, settledBy: advice }: Guess): Item {
  const word = (yes: boolean): string => (yes ? 'yes' : 'no');
  const stance =
    answer === suggested ? `Guessed ${word(answer)}.` : `You said ${word(answer)}; the guess was ${word(suggested)}.`;
  return {
    title: question,
    text: `${stance} ${why}`,
    details: [`To try the other answer: \`--guess ${shellWord(`${id}=${word(!answer)}`)}\``, ...settledBy(advice)],
  };
}
