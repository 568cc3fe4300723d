import { ALLOWANCE_SPENT, withAllowance } from './allowance';
import type { Variant } from './placeholders';
import type { Refusal, ResourceType } from './plugin/provider';
import { argumentsAmong, descendants, type Field } from './schema';
import { Specimen } from './specimen';
import { sparesAll, surveyTogether, type Survey } from './survey';
import { judge, type Trial, type Forcing } from './forcing';
import { Workshop } from './workshop';

/** Rule and dashboard languages unfold into many thousands of nested arguments. Those are not entered. */
const MAX_ARGUMENTS_INSIDE = 1500;

export interface Measurement {
  field: Field;
  forcing: Forcing;
  trials: Trial[];
}

/** An object with an argument's siblings set. */
interface Crowd {
  specimen: Specimen;
  survey: Survey;
}

async function runTrial(specimen: Specimen | Refusal, field: Field): Promise<Trial> {
  if (!(specimen instanceof Specimen)) return { unknown: specimen };
  const unknown = await specimen.react('unknown', [field]);
  // A known change inside an object is a change of one of its own arguments, which have their turn.
  return field.nested ? { unknown } : { unknown, known: await specimen.react('known', [field]) };
}

const crashed = (trials: Trial[]): boolean =>
  trials.some(({ unknown, known }) => [unknown, known].some((reaction) => reaction && 'fatal' in reaction));

/** Nothing is called forcing without a trial in which it is the only argument edited. */
async function measureArgument(workshop: Workshop, field: Field, crowds: Crowd[]): Promise<Measurement> {
  if (crowds.length > 0 && crowds.every(({ survey }) => survey.get(field) === 'spares')) {
    return { field, forcing: 'spares', trials: [] };
  }
  const [crowd] = crowds;
  if (crowd && crowds.every(({ survey }) => survey.get(field) === 'forces')) {
    // The smallest object is the stronger test, but building one for every nested argument costs too much.
    const specimen = field.parent ? crowd.specimen : await workshop.smallest([field]);
    const trials = specimen instanceof Specimen ? [{ unknown: await specimen.react('unknown', [field]) }] : [];
    if (judge(field, trials) === 'forces') return { field, forcing: 'forces', trials };
  }
  const smallest = await workshop.smallest([field]);
  const first = await runTrial(smallest, field);
  const trials = [first];
  for (const { specimen, survey } of crowds) {
    const addsNothing = specimen === smallest || survey.get(field) === judge(field, [first]);
    if (specimen.has(field) && !addsNothing && !crashed(trials)) trials.push(await runTrial(specimen, field));
  }
  if (judge(field, trials) === 'unmeasured' && 'error' in first.unknown && !crashed(trials)) {
    for await (const specimen of workshop.alternatives(field, first.unknown)) {
      trials.push(await runTrial(specimen, field));
      if (judge(field, trials) !== 'unmeasured' || crashed(trials)) break;
    }
  }
  return { field, forcing: judge(field, trials), trials };
}

async function gatherCrowd(workshop: Workshop, siblings: Field[], variant: Variant): Promise<Crowd[]> {
  const specimen = await workshop.fullest(siblings, variant);
  return specimen instanceof Specimen ? [{ specimen, survey: await surveyTogether(specimen, siblings) }] : [];
}

async function measureSiblings(workshop: Workshop, siblings: Field[]): Promise<Measurement[]> {
  const crowds = [...(await gatherCrowd(workshop, siblings, 0)), ...(await gatherCrowd(workshop, siblings, 1))];
  const measurements: Measurement[] = [];
  for (const field of siblings) measurements.push(await measureArgument(workshop, field, crowds));
  return measurements;
}

const allWith = (forcing: Forcing, fields: Field[]): Measurement[] =>
  fields.map((field) => ({ field, forcing, trials: [] }));

async function measureInside(workshop: Workshop, holder: Field): Promise<Measurement[]> {
  const children = argumentsAmong(holder.nested?.fields);
  if (children.length === 0) return [];
  const tree = descendants(holder);
  if (tree.length > MAX_ARGUMENTS_INSIDE) return allWith('unmeasured', children);

  // Nested arguments are many and seldom force, so one look that finds nothing settles them.
  const whole = await workshop.complete(tree);
  if (whole instanceof Specimen && (await sparesAll(whole, tree))) return allWith('spares', tree);
  if (whole === ALLOWANCE_SPENT) return allWith('unmeasured', children);

  await workshop.learnValues(children);
  const measurements = await measureSiblings(workshop, children);
  for (const child of children) measurements.push(...(await measureInside(workshop, child)));
  return measurements;
}

/** Whether each argument of a type forces, or the reason why its provider plans no made-up object of it. */
export async function measureType(type: ResourceType): Promise<Measurement[] | Refusal> {
  const limited = withAllowance(type);
  if ('error' in limited) return limited;
  const workshop = new Workshop(limited);
  const refusal = await workshop.prepare();
  if (refusal) return refusal;
  const topLevel = argumentsAmong(type.fields);
  const measurements = await measureSiblings(workshop, topLevel);
  if (measurements.length > 0 && measurements.every(({ forcing }) => forcing === 'unmeasured')) {
    return { error: 'the provider refused every edit' };
  }
  // Small blocks first, in case the allowance runs out.
  const bySize = topLevel.toSorted((a, b) => descendants(a).length - descendants(b).length);
  for (const field of bySize) measurements.push(...(await measureInside(workshop, field)));
  return measurements;
}
