import { listIn } from '../../hcl/value';
import type { Sources } from '../../input/documents';
import { Expansion } from './expand';
import { Problems } from './problems';

/** For a block of the root module with `count = length(LIST)`: the items of that list, as far as they are strings. */
export function countedItems(sources: Sources): (address: string) => (string | undefined)[] {
  const { root } = new Expansion(sources, new Problems('before', sources));
  return (address) => {
    const block = root.definitions.resources.get(address);
    const count = block?.attributes.get('count');
    const [list] = count?.kind === 'call' && count.name === 'length' ? count.arguments : [];
    const items = block && list ? listIn(root.evaluate(list, block, undefined))?.items : undefined;
    return items?.map(({ data }) => (typeof data === 'string' ? data : undefined)) ?? [];
  };
}
