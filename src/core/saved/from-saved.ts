/** From the saved format to the model. */
import { modelOf, type Records } from '../import/records';
import type { FileKind } from '../model/files';
import type { Model } from '../model/model';
import { NO_NAME_FACTS, type NameFacts } from '../model/names';
import type { RecordedRun } from '../model/recordings';
import { exactly } from './exactly';
import { ROLES, type SavedModel } from './model-schema';
import type { SavedInputs } from './to-saved';

export function fromSaved(saved: SavedModel): Model {
  const { instances, blocks, groups, dependencyLists, names, recordings, files, warnings, ...evidence } = saved;
  const records = exactly<Records>()({
    instances: instances.map((instance) => ({
      ...instance,
      arguments: instance.arguments.map(({ edited, ...argument }) => ({ ...argument, rewritten: edited })),
    })),
    blocks,
    groups,
    dependencyLists,
  });
  return {
    ...modelOf(records),
    ...exactly<Pick<Model, keyof typeof evidence>>()(evidence),
    ...namesFrom(names),
    ...inputsFrom({ recordings, files, warnings }),
  };
}

export function namesFrom({ strays, twins, ...rest }: SavedModel['names']): Pick<Model, 'names' | 'notRecorded'> {
  const found = exactly<Partial<NameFacts>>()({ ...rest, dangling: strays, renames: twins });
  const kinds = Object.keys(NO_NAME_FACTS) as (keyof NameFacts)[];
  const names = { ...NO_NAME_FACTS, ...Object.fromEntries(Object.entries(found).filter(([, list]) => list)) };
  return { names: () => names, notRecorded: kinds.filter((kind) => !found[kind]) };
}

export function inputsFrom({
  recordings: { opentofu, pulumi, preview },
  files,
  warnings,
}: SavedInputs): Pick<Model, keyof SavedInputs> {
  const logged = <Log extends { strangers: string[] }>({
    strangers,
    ...log
  }: Log): Omit<Log, 'strangers'> & { unmatched: string[] } => ({ ...log, unmatched: strangers });
  const run = ({ outcome, ...log }: NonNullable<typeof opentofu>): RecordedRun =>
    exactly<RecordedRun>()({ ...logged(log), status: outcome });
  const kinds = Object.keys(ROLES) as FileKind[];
  return exactly<Pick<Model, keyof SavedInputs>>()({
    recordings: {
      opentofu: opentofu && run(opentofu),
      pulumi: pulumi && run(pulumi),
      preview: preview && logged(preview),
    },
    // Beside no plan, format 1 gave a graph another name.
    files: files.map(({ role, ...file }) => ({ ...file, kind: kinds.find((kind) => ROLES[kind] === role) ?? 'graph' })),
    warnings,
  });
}
