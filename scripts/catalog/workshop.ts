import { makeUpConfig, type Recipe } from './objects';
import { Placeholders, type Variant } from './placeholders';
import type { Refusal, ResourceType } from './plugin/provider';
import { argumentsAmong, descendants, findField, lineage, type Field } from './schema';
import { Specimen } from './specimen';

const LEARNING_ROUNDS = 4;

type Style = Pick<Recipe, 'variant' | 'blank'>;

const PLAIN: Style = { variant: 0, blank: false };
const STYLES: Style[] = [PLAIN, { variant: 1, blank: false }, { variant: 0, blank: true }, { variant: 1, blank: true }];

/** The optional arguments among these fields, and inside those that are required. */
const optionalWithin = (fields: Field[] = []): Field[] =>
  argumentsAmong(fields).flatMap((field) => (field.required ? optionalWithin(field.nested?.fields) : [field]));

function mentionedIn(message: string, fields: Field[]): Field[] {
  const words = new Set(message.toLowerCase().split(/\W+/));
  return fields.filter(({ name }) => words.has(name));
}

/** A complaint's path stops at a set. Only its text names the argument inside. */
function subjectsOf(message: string, field: Field | undefined): Field[] {
  if (!field?.nested) return field ? [field] : [];
  const name = (/Path: .*\.(\w+)/.exec(message) ?? /\.([a-z]\w*)(?:\.\d+)?"? /.exec(message))?.[1];
  return descendants(field).filter((inner) => inner.name === name);
}

/** Builds made-up objects of one type that its provider accepts. */
export class Workshop {
  private readonly placeholders = new Placeholders();
  private readonly specimens = new Map<string, Specimen | Refusal>();
  /** Optional arguments without which the provider plans nothing, such as one of two alternatives. */
  private essentials: Field[] = [];

  constructor(private readonly type: ResourceType) {}

  /** Finds a smallest object that the provider accepts, or returns its reason for refusing. */
  async prepare(): Promise<Refusal | undefined> {
    const topLevel = argumentsAmong(this.type.fields);
    await this.learnValues(topLevel);
    const refusal = await this.build([], PLAIN);
    if (refusal instanceof Specimen) return undefined;
    // Some values are checked only in planning, and then the message names the argument.
    const required = topLevel.filter((field) => field.required);
    const [subject] = mentionedIn(refusal.error, required).filter((field) => !this.placeholders.isChoice(field));
    if (subject) this.placeholders.learn(subject, refusal.error);
    this.placeholders.learnComputed(refusal.error);
    this.specimens.clear();

    const optional = optionalWithin(topLevel);
    const mentioned = mentionedIn(refusal.error, optional);
    // A crash names no culprit, and only a few more are allowed: start with what selects the kind of object.
    const suspects = refusal.fatal ? optional.filter((field) => this.placeholders.isChoice(field)) : mentioned;
    const alone = (fields: Field[]): Field[][] => fields.map((field) => [field]);
    const candidates = [[], ...alone(suspects), suspects, ...alone(optional)];
    for (const essentials of [...candidates, optional]) {
      if ((await this.smallest(essentials)) instanceof Specimen) {
        this.essentials = essentials;
        return undefined;
      }
    }
    return refusal;
  }

  /** Lets the provider's validation messages correct the made-up values of these arguments. */
  async learnValues(fields: Field[]): Promise<void> {
    for (let round = 0; round < LEARNING_ROUNDS; round++) {
      const complaints = await this.type.validate(makeUpConfig(this.type.fields, this.recipe(fields, PLAIN)));
      const corrected = new Set<Field>();
      for (const { path, message } of complaints) {
        for (const field of subjectsOf(message, findField(this.type.fields, path))) {
          if (!corrected.has(field) && this.placeholders.learn(field, message)) corrected.add(field);
        }
      }
      if (corrected.size === 0) return;
      this.specimens.clear();
    }
  }

  /** An object with these arguments and no others that could be left out. */
  async smallest(fields: Field[]): Promise<Specimen | Refusal> {
    for (const style of STYLES) {
      const specimen = await this.build(fields, style);
      if (specimen instanceof Specimen) return specimen;
      if (specimen.fatal) break;
    }
    return this.build(fields, PLAIN);
  }

  /** An object with all these arguments, for which the provider's help is sought only if it refuses. */
  async complete(fields: Field[]): Promise<Specimen | Refusal> {
    const first = await this.build(fields, PLAIN);
    if (first instanceof Specimen || first.fatal) return first;
    await this.learnValues(fields);
    return this.build(fields, PLAIN);
  }

  /** An object with as many of these sibling arguments as the provider accepts together. */
  async fullest(siblings: Field[], variant: Variant): Promise<Specimen | Refusal> {
    const style = { variant, blank: false };
    const complete = await this.build(siblings, style);
    if (complete instanceof Specimen) return complete;
    const holders = lineage(siblings[0]?.parent);
    if (!((await this.build(holders, style)) instanceof Specimen)) return complete;

    const add = async (accepted: Field[], more: Field[]): Promise<Field[]> => {
      if ((await this.build([...accepted, ...more], style)) instanceof Specimen) return [...accepted, ...more];
      if (more.length <= 1) return accepted;
      const half = Math.ceil(more.length / 2);
      return add(await add(accepted, more.slice(0, half)), more.slice(half));
    };
    // A crash is too costly to narrow down, and blocks are its usual cause.
    const optional = siblings.filter((field) => !field.required && !(complete.fatal && field.nested));
    return this.build(await add(holders, optional), style);
  }

  /** Further objects to try for an argument that was refused: other values, and the arguments that the refusal names. */
  async *alternatives(field: Field, refusal: Refusal): AsyncGenerator<Specimen> {
    const nearby = lineage(field).flatMap(({ parent }) => argumentsAmong(parent?.nested?.fields ?? this.type.fields));
    const companions = mentionedIn(refusal.error, nearby).filter((other) => !other.required && other !== field);
    for (const fields of [[field], ...companions.map((other) => [field, other]), [field, ...companions]]) {
      for (const style of STYLES) {
        const specimen = await this.build(fields, style);
        if (specimen instanceof Specimen) yield specimen;
      }
    }
  }

  private recipe(fields: Field[], style: Style): Recipe {
    const chosen = new Set([...this.essentials, ...fields].flatMap(lineage).filter((field) => !field.required));
    return { chosen, placeholders: this.placeholders, ...style };
  }

  private async build(fields: Field[], style: Style): Promise<Specimen | Refusal> {
    const recipe = this.recipe(fields, style);
    const key = [style.variant, style.blank, ...[...recipe.chosen].map(({ path }) => path).sort()].join(' ');
    const specimen = this.specimens.get(key) ?? (await Specimen.create(this.type, recipe));
    this.specimens.set(key, specimen);
    return specimen;
  }
}
