import type { Dependency } from './change';
import type { GroupId, InstanceId } from './stack';

/** What Pulumi's state holds before the change. */
export interface PulumiState {
  /** Read from a stack export, or else derived from the plan. */
  exported: boolean;
  /** In state order: dependencies first. */
  entries: PulumiEntry[];
  /** Module instances that leave with this change. Their components take part in the final deletes. */
  removedModules: { address: string; dependencies: GroupId[] }[];
}

export interface PulumiEntry {
  instance: InstanceId;
  inputs: PulumiInput[];
  /** Direct dependencies, those of `inputs` included. */
  dependencies: Dependency[];
  replaceWith: Dependency[];
  /** `edited` means that the saved trigger is not what the present entries hold. */
  trigger: 'none' | 'saved' | 'edited';
  protect?: true;
  retainOnDelete?: true;
  /** When that is deleted too, Pulumi does not ask the provider to delete this. */
  deletedWith?: GroupId;
  /** What a failed run leaves: destroyed and not created again, or created with errors. */
  pendingReplacement?: true;
  unfinished?: true;
  tainted?: true;
}

/** One entry of `propertyDependencies`, under the plan's name for the argument. */
export interface PulumiInput extends Dependency {
  path: string;
  /** In a nested block, where pulumi-hcl files it under a name that the probe never looks up. */
  nested?: true;
  /** Whether the probe takes it along, where a preview shows that. */
  condemns?: boolean;
}
