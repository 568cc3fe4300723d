/** Makes a random change to a random configuration of `terraform_data`, as HCL from before and after. */
import type { Random } from './random';

export type Version = 'before' | 'after';
export type Files = Record<string, string>;
type Both<T> = Record<Version, T>;

interface Item {
  exists: Both<boolean>;
  /** An expression that reads it. */
  value(version: Version): string;
  /** What `depends_on` can name. */
  handle: string | null;
  hcl(version: Version): string;
}

const DEEPEST_MODULE = 2;

export function randomChange(random: Random): Both<Files> {
  const files: Both<Files> = { before: {}, after: {} };
  new ModuleWriter(random, files, '', 0).write(random.between(4, 8), []);
  return files;
}

class ModuleWriter {
  private readonly items: Item[] = [];

  constructor(
    private readonly random: Random,
    private readonly files: Both<Files>,
    private readonly folder: string,
    private readonly depth: number,
  ) {}

  write(size: number, variables: string[]): void {
    const { random, items } = this;
    for (const name of variables)
      items.push({ exists: ALWAYS, value: () => `var.${name}`, handle: null, hcl: () => `variable "${name}" {}` });
    for (let index = 0; index < size; index++) {
      const isModule = this.depth < DEEPEST_MODULE && random.chance(18);
      items.push(
        isModule ? this.call(`m${index}`) : random.chance(18) ? this.local(`l${index}`) : this.resource(`r${index}`),
      );
    }
    const output = this.depth > 0 ? this.reads() : null;
    for (const version of ['before', 'after'] as const) {
      const blocks = items.filter(({ exists }) => exists[version]).map((item) => item.hcl(version));
      if (output) blocks.push(`output "out" {\n  value = ${output(version)}\n}`);
      this.files[version][`${this.folder}main.tf`] = `${blocks.join('\n\n')}\n`;
    }
  }

  private resource(name: string): Item {
    const { random } = this;
    const [input, triggers, condition] = [this.reads(30), this.reads(35), random.chance(12) ? this.reads() : null];
    const [count, dependsOn] = [this.count(), this.sometimesNames('depends_on', 25)];
    const createFirst = this.maybeChanged(random.chance(25), (flag) => !flag, 8);
    const triggeredBy = this.sometimesNames('replace_triggered_by', 20, 'terraform_data.');
    const address = `terraform_data.${name}`;
    const isKeyed = random.chance(50);
    const access = random.pick(
      isKeyed ? [`${address}["a"].id`, `values(${address})[*].id`] : [`${address}[0].id`, `${address}[*].id`],
    );
    const repetition = (size: number): string =>
      isKeyed ? `for_each = toset(${JSON.stringify(['a', 'b', 'c'].slice(0, size))})` : `count = ${size}`;
    return {
      exists: this.existence(),
      handle: address,
      value: () => (count ? (access ?? '') : `${address}.id`),
      hcl: (version) =>
        block(`resource "terraform_data" "${name}"`, [
          count && repetition(count[version]),
          `input = ${input(version)}`,
          `triggers_replace = ${triggers(version)}`,
          dependsOn(version),
          block('lifecycle', [
            `create_before_destroy = ${createFirst[version]}`,
            triggeredBy(version),
            condition &&
              block('precondition', [`condition = ${condition(version)} != path.module`, 'error_message = "Never."']),
          ]),
        ]),
    };
  }

  private local(name: string): Item {
    const value = this.reads();
    return {
      exists: ALWAYS,
      handle: null,
      value: () => `local.${name}`,
      hcl: (version) => block('locals', [`${name} = ${value(version)}`]),
    };
  }

  private call(name: string): Item {
    const { random } = this;
    const [first, second, count, dependsOn] = [
      this.reads(),
      this.reads(),
      this.count(),
      this.sometimesNames('depends_on', 25),
    ];
    new ModuleWriter(random, this.files, `${this.folder}${name}/`, this.depth + 1).write(random.between(2, 4), [
      'first',
      'second',
    ]);
    const access = random.pick(['[0].out', '[*].out']);
    return {
      exists: this.existence(),
      handle: `module.${name}`,
      value: () => `module.${name}${count ? access : '.out'}`,
      hcl: (version) =>
        block(`module "${name}"`, [
          `source = "./${name}"`,
          count && `count = ${count[version]}`,
          `first = ${first(version)}`,
          `second = ${second(version)}`,
          dependsOn(version),
        ]),
    };
  }

  /** An expression over earlier items, which is edited with the given chance and sometimes repointed. */
  private reads(editPercent = 0): (version: Version) => string {
    const pickSome = (): Item[] =>
      Array.from({ length: this.random.between(0, 2) }, () => this.random.pick(this.items) ?? []).flat();
    const sources = this.maybeChanged(pickSome(), pickSome, 10);
    const constant = this.maybeChanged(0, () => 1, editPercent);
    return (version) => {
      const values = sources[version].filter(({ exists }) => exists[version]).map((item) => item.value(version));
      return `sha1(jsonencode([${[constant[version], ...values].join(', ')}]))`;
    };
  }

  /** A meta-argument that lists one earlier item, among those whose address has this prefix. */
  private sometimesNames(argument: string, percent: number, prefix = ''): (version: Version) => string | null {
    const candidates = this.items.filter(({ handle }) => handle?.startsWith(prefix));
    const target = this.random.chance(percent) ? this.random.pick(candidates) : undefined;
    return (version) => (target?.exists[version] ? `${argument} = [${target.handle}]` : null);
  }

  private count(): Both<number> | null {
    const size = (): number => this.random.between(1, 3);
    return this.random.chance(30) ? this.maybeChanged(size(), size, 40) : null;
  }

  private existence(): Both<boolean> {
    const isNew = this.random.chance(10);
    return { before: !isNew, after: isNew || !this.random.chance(12) };
  }

  private maybeChanged<T>(before: T, change: (value: T) => T, percent: number): Both<T> {
    return { before, after: this.random.chance(percent) ? change(before) : before };
  }
}

const ALWAYS: Both<boolean> = { before: true, after: true };

export function block(header: string, lines: (string | null)[]): string {
  const body = lines.flatMap((line) => line?.split('\n') ?? []).map((line) => `  ${line}\n`);
  return `${header} {\n${body.join('')}}`;
}
