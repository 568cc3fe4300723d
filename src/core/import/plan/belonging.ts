/** Notices a binary plan or sources that belong to a different plan. Each check gives the first mismatch, or null. */
import type { Configuration, Repeatable } from '../../input/configuration';
import { inModule } from '../../base/address';
import { equal, field } from '../../base/json';
import type { Draft } from '../draft';
import { oldObjectOf, type Objects } from './states';

/** Whether a plan's `configuration` has these depends on the version. */
const SOMETIMES_LISTED = /^(ephemeral|action)\./;

export function stateMismatch(draft: Draft, objects: Objects): string | null {
  for (const [id, { address, existed, block, importing }] of draft.instances.entries()) {
    if (!existed || importing || draft.block(block).kind !== 'resource') continue;
    const object = oldObjectOf(draft, id, objects);
    if (!object) return `its state has no ${address}`;
    if (!equal(object.values['id'], field(draft.valuesOf(id).before, 'id'))) return `its ${address} is another object`;
  }
  return null;
}

/** With `complete` false some file would not parse, so a missing block proves nothing. */
export function sourcesMismatch(
  draft: Draft,
  planned: Configuration,
  sources: Configuration,
  complete: boolean,
): string | null {
  for (const [path, written] of sources) {
    const module = planned.get(path);
    const inSources = new Map(written.resources.map((resource) => [resource.name, resource]));
    const inPlan = new Map(module?.resources.map((resource) => [resource.name, resource]));
    for (const { name, lifecycle, inCheck } of written.resources) {
      const address = inModule(path, name);
      if (planned.size && !inPlan.has(name) && !inCheck && !SOMETIMES_LISTED.test(name))
        return `the plan has no ${address}`;
      if (lifecycle?.createBeforeDestroy && isPlannedDeleteFirst(draft, address)) {
        return `${address} is create-first there and delete-first in the plan`;
      }
    }
    for (const resource of inPlan.values()) {
      const source = inSources.get(resource.name);
      const address = inModule(path, resource.name);
      if (!source && complete && !SOMETIMES_LISTED.test(resource.name)) return `it does not declare ${address}`;
      const lost = source && lostArgument(resource, source);
      if (lost) return `${lost} of ${address} is written differently there`;
    }
  }
  return null;
}

function isPlannedDeleteFirst(draft: Draft, address: string): boolean {
  const block = draft.blockIds.get(address);
  return block !== undefined && draft.block(block).instances.some((id) => draft.instance(id).createFirst === false);
}

/** An argument that the plan shows, and that the source lacks or reads other resources in. */
function lostArgument(planned: Repeatable, source: Repeatable): string | undefined {
  const named = new Set(source.arguments.flatMap(({ references }) => references.map(({ name }) => name)));
  const written = new Set(source.arguments.map((read) => read.at[0]));
  return planned.arguments.find(
    (read) =>
      read.references.length > 0 &&
      (!written.has(read.at[0]) || read.references.some(({ kind, name }) => kind === 'resource' && !named.has(name))),
  )?.at[0];
}
