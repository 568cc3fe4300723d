import type { Model } from '../model';
import type { InstanceValues } from '../values';
import type { NameFacts } from './facts';

/** Compares the plan's names once, so that findings never need a value. */
export function collectNameFacts(model: Model, values: InstanceValues[], mask: (text: string) => string): NameFacts {
  const keptNames = model.instances.flatMap((_, instance) => {
    const name = values[instance]?.before?.name;
    const kept = typeof name === 'string' && name === values[instance]?.after?.name;
    return kept ? [{ instance, argument: 'name', quote: mask(name) }] : [];
  });
  return { keptNames };
}
