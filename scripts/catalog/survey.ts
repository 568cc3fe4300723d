import { overlaps } from '../../src/core/base/paths';
import { lineage, type Field } from './schema';
import type { Edit, Specimen } from './specimen';
import { interpret, type Forcing } from './forcing';

/**
 * What arguments appear to do when many are edited at once, which takes far fewer calls than one by one.
 * An argument with a mixed or unclear result has no entry.
 */
export type Survey = Map<Field, Forcing>;

async function surveyEdit(specimen: Specimen, edit: Edit, fields: Field[]): Promise<Survey> {
  const survey: Survey = new Map();
  // A switch can make another argument forcing, so it must hold still while that one is edited.
  const switches = fields.filter((field) => specimen.isSwitch(field));
  // Unknown objects are what providers most often refuse or crash on.
  const holders = fields.filter((field) => field.nested);
  const pending = [switches, holders, fields.filter((field) => !switches.includes(field) && !field.nested)];
  for (const group of pending) {
    if (group.length === 0) continue;
    const reaction = await specimen.react(edit, group);
    if ('error' in reaction && reaction.fatal) continue;
    if (!('error' in reaction)) {
      const { replacePaths, askedCloud, ignored } = reaction;
      if (replacePaths.length === 0 && !askedCloud) {
        for (const field of group) if (!ignored.includes(field)) survey.set(field, 'spares');
        continue;
      }
      const blamed = group.filter((field) => replacePaths.some((path) => overlaps(field.path, path)));
      for (const field of blamed) if (interpret(field, reaction) === 'forces') survey.set(field, 'forces');
      if (blamed.length > 0) {
        pending.push(group.filter((field) => !blamed.includes(field)));
        continue;
      }
    }
    const half = Math.ceil(group.length / 2);
    if (group.length > 1) pending.push(group.slice(0, half), group.slice(half));
  }
  return survey;
}

export async function surveyTogether(specimen: Specimen, fields: Field[]): Promise<Survey> {
  const present = fields.filter((field) => specimen.has(field));
  const unknown = await surveyEdit(specimen, 'unknown', present);
  const plain = [...unknown.keys()].filter((field) => !field.nested);
  const known = await surveyEdit(specimen, 'known', plain);
  return new Map([...unknown].filter(([field, forcing]) => field.nested || known.get(field) === forcing));
}

/** Whether nothing in a whole tree of arguments forces. It edits all that lie at one depth at once. */
export async function sparesAll(specimen: Specimen, fields: Field[]): Promise<boolean> {
  const spares = async (edit: Edit, group: Field[]): Promise<boolean> => {
    if (group.length === 0) return true;
    const reaction = await specimen.react(edit, group);
    return (
      !('error' in reaction) && reaction.replacePaths.length + reaction.ignored.length === 0 && !reaction.askedCloud
    );
  };
  const plain = fields.filter((field) => !field.nested);
  if (!(await spares('unknown', plain)) || !(await spares('known', plain))) return false;
  const holders = fields.filter((field) => field.nested);
  for (const depth of new Set(holders.map((field) => lineage(field).length))) {
    const layer = holders.filter((field) => lineage(field).length === depth);
    if (!(await spares('unknown', layer))) return false;
  }
  return true;
}
