/** Finds the dependents that a replacement takes with it. It looks at the old state only, never at a value. */
import { at, isFirstVisit } from '../../base/collections';
import { topOf } from '../../base/paths';
import { TERRAFORM_DATA } from '../../catalog/built-in';
import { blockOf, groupsByMember } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { PulumiInput } from '../../model/pulumi-state';
import type { GroupId, InstanceId } from '../../model/stack';
import type { Assumptions } from '../assumptions';
import { ASSUMED, combine, KNOWN, type Confidence } from '../confidence';
import { unknownForces } from '../forcing';
import { oldState } from './state';

export interface Victim {
  id: InstanceId;
  /** The root or the other victim that it reads. */
  source: InstanceId;
  /** Null for one that names the root in `replaceWith`. */
  input: PulumiInput | null;
  /** Named in `replaceWith`, which puts it at the head of the chain. */
  appended: boolean;
  inferred: boolean;
  confidence: Confidence;
}

export class Probe {
  private readonly searched = new Set<GroupId>();
  private readonly followed = new Set<GroupId>();
  private readonly searchedToMark = new Set<GroupId>();
  private readonly followedToMark = new Set<GroupId>();
  /** For each dependent that was found safe only on a guess, that guess. */
  readonly passedOver = new Map<InstanceId, Confidence>();

  constructor(
    private readonly model: Model,
    private readonly assumptions: Assumptions,
    private readonly filesNestedRightly: boolean,
  ) {}

  /** In the order of their deletes. A group's readers are searched once, which takes all that it ever will. Whatever `isTaken` has been decided or condemned, and nothing is reached through it. */
  victimsOf(
    root: InstanceId,
    confidence: Confidence,
    isTaken: (id: InstanceId) => boolean,
    takesAll: boolean,
  ): Victim[] {
    // Dependents that are only marked can still be condemned by a later root.
    const [searched, followed] = takesAll ? [this.searched, this.followed] : [this.searchedToMark, this.followedToMark];
    const { entries, position, readers, followers } = oldState(this.model);
    const groupsOf = (id: InstanceId): GroupId[] => groupsByMember(this.model.groups).get(id) ?? [];
    const victims = new Map<InstanceId, Victim>();
    const sources: Pick<Victim, 'id' | 'confidence' | 'inferred'>[] = [{ id: root, confidence, inferred: false }];
    for (const source of sources) {
      for (const group of groupsOf(source.id).filter((one) => isFirstVisit(searched, one))) {
        for (const [id, input] of readers.get(group) ?? []) {
          if (id === root || victims.has(id) || isTaken(id)) continue;
          const condemning = this.condemns(id, input, source.confidence);
          if (!condemning) continue;
          const inferred = source.inferred || !!input.inferred;
          const victim = { id, source: source.id, input, appended: false, inferred, confidence: condemning };
          victims.set(id, victim);
          sources.push(victim);
        }
      }
    }
    // Those that name the root itself in replaceWith go too, but their own dependents are not probed.
    for (const group of groupsOf(root).filter((one) => isFirstVisit(followed, one))) {
      for (const [id, { inferred = false }] of followers.get(group) ?? []) {
        if (id === root || isTaken(id)) continue;
        const found = victims.get(id) ?? {
          id,
          source: root,
          input: null,
          confidence: inferred ? combine(confidence, ASSUMED) : confidence,
        };
        victims.set(id, { ...found, appended: true, inferred });
      }
    }
    const rank = ({ id, appended }: Victim): number => position(id) + (appended ? entries.size : 0);
    return [...victims.values()].toSorted((a, b) => rank(b) - rank(a));
  }

  /** Whether making this whole input unknown makes the provider ask for a replacement, and if so how surely. */
  condemns(id: InstanceId, input: PulumiInput, upstream = KNOWN): Confidence | null {
    const { nested, inferred, condemns } = input;
    if (condemns !== undefined) return condemns ? upstream : null;
    const path = topOf(input.path);
    const instance = at(this.model.instances, id);
    // terraform_data becomes a built-in resource that has no forcing input.
    if ((nested && !this.filesNestedRightly) || blockOf(this.model, id).type === TERRAFORM_DATA) return null;
    if (instance.arguments.some((argument) => argument.ignored && argument.path === path)) return null;
    const confidence = unknownForces(this.model, this.assumptions, id, path);
    if (confidence.forces) return combine(combine(upstream, confidence), inferred ? ASSUMED : KNOWN);
    if (confidence.basis === 'assumed') this.passedOver.set(id, combine(this.passedOver.get(id) ?? KNOWN, confidence));
    return null;
  }
}
