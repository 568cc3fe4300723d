/** How a program in an SDK language would order registrations and pick each one's mode. */
import { blockOf, originsOf } from '../../model/lookup';
import type { GroupId, InstanceId } from '../../model/model';
import { at, remember } from '../../base/collections';
import type { Asked } from '../assumptions';
import type { Confidence, StepIndex } from '../run';
import { certaintyOf } from '../step-graph';
import type { FrontEnd, FrontEndContext } from './front-end';

const NAME = 'name';

export class SdkFrontEnd implements FrontEnd {
  readonly probeSeesNested = true;
  private readonly joins = new Map<GroupId, StepIndex>();

  constructor(private readonly context: FrontEndContext) {
    for (const id of context.model.instances.keys()) if (this.hasName(id)) this.keepsName(id);
  }

  /** Edges follow output values and `dependsOn`, instance by instance. */
  addWaits(registration: StepIndex, id: InstanceId): void {
    const { graph, model, returnOf } = this.context;
    const instance = at(model.instances, id);
    for (const origin of originsOf(instance)) {
      const join = remember(this.joins, origin.group, () => {
        const made = graph.addJoin('outputs');
        for (const returned of at(model.groups, origin.group).map(returnOf))
          if (returned !== undefined) graph.wait(made, returned);
        return made;
      });
      graph.wait(
        registration,
        join,
        instance.orderedAfter.includes(origin) ? 'depends-on' : 'reference',
        certaintyOf(origin),
      );
    }
  }

  /** The default is create-first and never spreads. A bridged provider asks for delete-first when the name is explicit. */
  isCreateFirst(id: InstanceId): boolean {
    return blockOf(this.context.model, id).declaresCreateFirst || !this.hasName(id) || !this.keepsName(id).answer;
  }

  /** An automatic name gets a new random suffix with every replacement. */
  regenerates(id: InstanceId, path: string): Confidence | null {
    return path === NAME && this.hasName(id) && !this.keepsName(id).answer ? this.keepsName(id).confidence : null;
  }

  private hasName(id: InstanceId): boolean {
    const { kind, written } = blockOf(this.context.model, id);
    return kind === 'resource' && written.includes(NAME);
  }

  private keepsName(id: InstanceId): Asked {
    return this.context.assumptions.ask('explicit-names', id, () => ({
      kind: 'naming',
      topic: NAME,
      suggested: true,
      why: 'A program that adopts these resources keeps their names, and an explicit name makes a replacement delete-first. With automatic names it is create-first, and the name changes.',
    }));
  }
}
