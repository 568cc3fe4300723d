import type { Model } from './model';
import { NO_NAME_FACTS } from './names';

export function emptyModel(): Model {
  return {
    plan: null,
    instances: [],
    blocks: [],
    groups: [],
    dependencyLists: [],
    catalog: {},
    replacePaths: {},
    pulumiState: { exported: false, entries: [], removedModules: [] },
    engineGraph: null,
    afterState: null,
    names: NO_NAME_FACTS,
    recordings: {},
    files: [],
    warnings: [],
  };
}
