/** An edit as an SDK program makes it, in TypeScript's spelling. */
import { traitsAt } from '../analysis/traits';
import { at, groupBy } from '../base/collections';
import { camelCase } from '../base/words';
import { blockOf, findInstances, propertyOf, titleOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { ConfigEdit } from '../model/settings';
import type { InstanceId } from '../model/stack';

interface Named {
  /** The resource whose declaration is edited. */
  id: InstanceId;
  /** The other, as a variable that is called after it. */
  other: string;
  otherTitle: string;
  property: string;
}

function named(model: Model, { kind, address, target, argument }: ConfigEdit): Named {
  const [subject = 0, object = 0] = [address, target ?? address].map((one) => findInstances(model, one)[0]);
  const [id, second] = kind === 'moved' ? [object, subject] : [subject, object];
  const { name } = blockOf(model, second);
  const path = argument ?? traitsAt(model, id).unique?.[0] ?? 'name';
  return {
    id,
    other: kind === 'moved' ? JSON.stringify(name) : camelCase(name.replace(/\W+/g, '_')),
    otherTitle: titleOf(model, second),
    property: propertyOf(model, id, path),
  };
}

function outputOf(model: Model, { target = '', attribute = 'id' }: ConfigEdit, variable: string): string {
  const read = (path: string): string => `${variable}.${propertyOf(model, at(findInstances(model, target), 0), path)}`;
  return attribute.includes('{')
    ? `pulumi.interpolate\`${attribute.replace(/\{([^{}]+)\}/g, (_, path: string) => `\${${read(path)}}`)}\``
    : read(attribute);
}

/** What to write, and the same in words. */
function made(model: Model, edit: ConfigEdit): { option?: string; input?: string; words: string } {
  const { id, other, otherTitle, property } = named(model, edit);
  const title = titleOf(model, id);
  switch (edit.kind) {
    case 'create-first':
      return { option: 'deleteBeforeReplace: false', words: `turn off deleteBeforeReplace on ${title}` };
    case 'delete-first':
      return { option: 'deleteBeforeReplace: true', words: `set deleteBeforeReplace on ${title}` };
    case 'ignore-changes':
      return {
        option: `ignoreChanges: [${JSON.stringify(property)}]`,
        words: `ignore changes to ${property} of ${title}`,
      };
    case 'replace-on-changes':
      return {
        option: `replaceOnChanges: [${JSON.stringify(property)}]`,
        words: `replace ${title} when ${property} changes`,
      };
    case 'replace-triggered-by':
      return {
        option: edit.attribute ? `replacementTrigger: ${outputOf(model, edit, other)}` : `replaceWith: [${other}]`,
        words: `replace ${title} whenever ${otherTitle} is replaced`,
      };
    case 'depends-on':
      return { option: `dependsOn: [${other}]`, words: `make ${title} depend on ${otherTitle}` };
    case 'drop-depends-on':
      return { option: 'dependsOn: []', words: `remove dependsOn from ${title}` };
    case 'moved':
      return { option: `aliases: [{ name: ${other} }]`, words: `give ${title} the alias ${other}` };
    case 'protect':
      return { option: 'protect: true', words: `protect ${title}` };
    case 'retain-on-delete':
      return { option: 'retainOnDelete: true', words: `set retainOnDelete on ${title}` };
    case 'read-from':
      return {
        input: `${property}: ${outputOf(model, edit, other)},`,
        words: `take ${property} of ${title} from ${otherTitle}`,
      };
    case 'generate-name':
      return { input: `// leave out ${property}`, words: `let Pulumi name ${title}` };
    case 'change':
      return { input: `// a new value for ${property}`, words: `change ${property} of ${title}` };
  }
}

export function optionInWords(model: Model, edit: ConfigEdit): string {
  return made(model, edit).words;
}

export function resourceOptionsOf(model: Model, edits: readonly ConfigEdit[]): string {
  const snippets = Array.from(
    groupBy(edits, (edit) => named(model, edit).id),
    ([id, some]) => {
      const parts = some.map((edit) => made(model, edit));
      const [inputs, options] = [
        parts.flatMap(({ input }) => input ?? []),
        parts.flatMap(({ option }) => option ?? []),
      ];
      // A line break in a name would end the comment.
      const title = titleOf(model, id).replace(/\s+/g, ' ');
      return [
        ...(inputs.length ? [`// in the inputs of ${title}`, ...inputs] : []),
        ...(options.length ? [`// in the options of ${title}`, `{ ${options.join(', ')} }`] : []),
      ].join('\n');
    },
  );
  return snippets.join('\n\n');
}
