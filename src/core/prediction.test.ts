import { describe, expect, test } from 'vitest';
import { openSources, type AnalyzeOptions, type JsonReport, type PlanFile, type Report } from '.';

type Files = string | Record<string, string>;

function inFolder(folder: string, files: Files): PlanFile[] {
  return Object.entries(typeof files === 'string' ? { 'main.tf': files } : files).map(([name, content]) => ({
    name: `${folder}/${name}`,
    content,
  }));
}

async function predict(before: Files, after: Files, options?: AnalyzeOptions): Promise<Report> {
  return (await openSources(inFolder('old', before), inFolder('new', after))).analyze(options);
}

const SIGNS: Record<string, string> = { create: '+', delete: '-', update: '~', forget: '.', read: '?' };

function played({ engines }: JsonReport, engine = 'opentofu'): string {
  return (engines[engine]?.steps ?? [])
    .flatMap((step) => ('address' in step ? step : []))
    .toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0))
    .map(({ op, address }) => `${SIGNS[op]}${address?.replace(/^\w+\./, '')}`)
    .join(' ');
}

const steps = async (before: Files, after: Files): Promise<string> => played((await predict(before, after)).json());
const data = (name: string, ...lines: string[]): string =>
  `resource "terraform_data" "${name}" {\n${lines.join('\n')}\n}\n`;

const server = (ami: string): string => `
resource "aws_instance" "web" {
  ami = "${ami}"
  lifecycle { create_before_destroy = true }
}
resource "aws_ebs_volume" "data" {
  availability_zone = aws_instance.web.availability_zone
}`;

describe('a prediction from sources', () => {
  test('loses the volume to an image bump on OpenTofu alone, and says that it has no plan', async () => {
    const report = await predict(server('ami-1'), server('ami-2'));
    const json = report.json();
    expect([played(json), played(json, 'pulumi-hcl')]).toEqual(['-data +web +data -web', '+web -web']);
    expect(json.consequences['opentofu']?.dataLost).toEqual(['aws_ebs_volume.data']);
    expect(json.plan?.fromSources).toBe(true);
    expect(report.text()).toContain('predicted without a plan');
  });

  test('words the guesses beneath the other engine’s part of the headline', async () => {
    const attachment = `
resource "aws_volume_attachment" "data" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.web.id
  volume_id   = aws_ebs_volume.data.id
  lifecycle { create_before_destroy = true }
}`;
    const { headline } = (await predict(server('ami-1') + attachment, server('ami-2') + attachment)).json();
    expect(headline.message).toContain(
      'Pulumi keeps it, if availability_zone of aws_instance.web keeps its value, but would probably fail',
    );
  });

  test('plans again when a guess about forcing is flipped', async () => {
    const [before, after] = ['1', '2'].map((size) => `resource "acme_disk" "a" { size = ${size} }`) as [string, string];
    const guessed = await predict(before, after);
    expect(played(guessed.json())).toBe('~a');
    expect(guessed.warnings.at(-1)).toMatch(/line 1: The catalog has no `acme_disk`/);
    expect(played((await predict(before, after, { guesses: { 'forces:acme_disk.size': true } })).json())).toBe('-a +a');
  });

  test('replaces an instance for its user data if the switch beside it says so', async () => {
    const host = (script: string, replaces: boolean): string =>
      `resource "aws_instance" "a" {\n user_data = "${script}"\n user_data_replace_on_change = ${replaces}\n}`;
    expect(await steps(host('1', true), host('2', true))).toBe('-a +a');
    expect(await steps(host('1', false), host('2', false))).toBe('~a');
  });

  test('warns of a new name that the provider lacks, and not of one that was applied', async () => {
    const applied = server('ami-1').replace('ami =', 'retired = 1\n ami =');
    const edited = applied.replace('ami =', 'amii =').replace('web.availability_zone', 'web.availabilty_zone');
    expect((await predict(applied, edited)).warnings.slice(1)).toEqual([
      expect.stringMatching(/line 4: .* has no argument `amii`. Did you mean `ami`\?/),
      expect.stringMatching(/line 8: .* has no attribute `availabilty_zone`. Did you mean `availability_zone`\?/),
    ]);
    expect((await predict('', 'resource "aws_subnet" "a" {}')).warnings.at(-1)).toContain('needs `vpc_id`');
    expect((await predict('', data('a', 'input = lenght([])'))).warnings.at(-1)).toContain('no function `lenght`');
  });

  test('fires a trigger for an instance that changes, and not for one that is added beside it', async () => {
    const stack = (count: number, input: number): string =>
      data('a', `count = ${count}`, `input = ${input}`) +
      data('b', 'lifecycle { replace_triggered_by = [terraform_data.a] }');
    expect(await steps(stack(1, 1), stack(2, 1))).toBe('+a[1]');
    expect(await steps(stack(1, 1), stack(2, 2))).toContain('-b');
  });

  test('builds a replacement from what its ignored argument now reads', async () => {
    const stack = (version: number): string =>
      data('a', `triggers_replace = ${version}`) +
      data(
        'b',
        'input = terraform_data.a.id',
        `triggers_replace = ${version}`,
        'lifecycle { ignore_changes = [input] }',
      ) +
      data('c', 'triggers_replace = terraform_data.b.input');
    expect(await steps(stack(1), stack(2))).toBe('-c -b -a +a +b +c');
  });

  test('destroys a new reader of a whole module before what has left that module', async () => {
    const files = (read: string, inside: string): Files => ({
      'main.tf': `module "m" {\n source = "./m"\n}\n${data('z', `triggers_replace = ${read}`)}`,
      'm/main.tf': data('kept') + inside,
    });
    const { engines } = (await predict(files('1', data('gone')), files('[module.m]', ''))).json();
    const gone = engines['opentofu']?.steps.find(({ id }) => id === 'delete module.m.terraform_data.gone');
    expect(gone?.waitsFor).toEqual(['delete terraform_data.z']);
  });

  test('stores an inherited create_before_destroy only for the instance that is read, and says so', async () => {
    const reader = (input: string): string =>
      data('b', `input = ${input}`, 'lifecycle { create_before_destroy = true }');
    const [before, after] = [data('a', 'count = 2') + reader('terraform_data.a[0].id'), reader('1')];
    expect(await steps(before, after)).toBe('-a[1] ~b -a[0]');
    expect((await predict(before, after)).warnings.at(-1)).toMatch(/applied once.*terraform_data.a\[1\]/);
  });

  test('follows variable files, and changes a symbol only with its text or its inputs', async () => {
    const main = `variable "n" {}\n${data('a', 'triggers_replace = sha512(var.n)')}${data('b', 'triggers_replace = sha512("x")')}`;
    const version = (value: string): Files => ({ 'main.tf': main, 'terraform.tfvars': `n = "${value}"` });
    const report = await predict(version('1'), version('2'));
    expect(played(report.json())).toBe('-a +a');
    expect(report.text()).toContain('are taken to change');
  });

  test('leaves a reader alone whose value comes out the same', async () => {
    const version = (input: string): string =>
      data('a', `input = "${input}"`) + data('b', 'triggers_replace = split("-", terraform_data.a.input)[0]');
    expect(await steps(version('x-1'), version('x-2'))).toBe('~a');
    expect(await steps(version('x-1'), version('y-1'))).toBe('-b ~a +b');
  });

  test('fires a trigger on Pulumi only if the attribute that it names changes', async () => {
    const version = (n: number): string =>
      data('a', 'input = 1', `triggers_replace = ${n}`) +
      data('b', 'lifecycle { replace_triggered_by = [terraform_data.a.output] }');
    const json = (await predict(version(1), version(2))).json();
    expect([played(json), played(json, 'pulumi-hcl')]).toEqual(['-b -a +a +b', '-a +a']);
  });

  test('passes an ignored edit on only with a replacement', async () => {
    const version = (input: string, trigger: string): string =>
      data('a', `input = ${input}`, `triggers_replace = ${trigger}`, 'lifecycle { ignore_changes = [input] }') +
      data('b', 'triggers_replace = terraform_data.a.input');
    expect(await steps(version('1', '1'), version('2', '1'))).toBe('');
    expect(await steps(version('1', '1'), version('2', '2'))).toBe('-b -a +a +b');
  });

  test('honours moved and removed blocks, and the move that a new count implies', async () => {
    const reader = (name: string): string => data('r', `triggers_replace = terraform_data.${name}.id`);
    const moved = 'moved {\nfrom = terraform_data.a\nto = terraform_data.b\n}';
    expect(await steps(data('a') + reader('a'), data('b') + reader('b') + moved)).toBe('');
    expect(await steps(data('a') + reader('a'), data('a', 'count = 2') + reader('a[0]'))).toBe('+a[1]');
    expect(await steps(data('a'), 'removed {\nfrom = terraform_data.a\nlifecycle { destroy = false }\n}')).toBe('.a');
  });

  test('hides sensitive values', async () => {
    const version = (n: number): Files => ({
      'main.tf': `variable "key" { sensitive = true }
        resource "aws_db_instance" "db" {
          password = "hunter-${n}-two"
          tags     = { a = "uses \${var.key}", b = sensitive("marked-${n}") }
        }`,
      'a.auto.tfvars': `key = "from-file-${n}"`,
    });
    const report = await predict(version(1), version(2));
    const shown = JSON.stringify([report.text({ full: true }), report.changes(), report.json()]);
    expect(shown).toContain('sensitive');
    expect(shown).not.toMatch(/hunter-|from-file-|marked-/);
  });

  test.each(['md5', 'upper'])('hides what %s makes of a password argument', async (name) => {
    const version = (n: number): string =>
      `resource "aws_db_instance" "db" { password = "hunter-${n}" }
      ${data('a', `triggers_replace = ${name}(aws_db_instance.db.password)`)}`;
    const shown = (await predict(version(1), version(2))).text({ full: true });
    expect(shown).toMatch(/triggers_replace = .*sensitive/);
    expect(shown).not.toMatch(/[\da-f]{32}|HUNTER/);
  });

  test.each([
    ['resource "a_b" "c" {\n  x = \n}', /error at line \d.*not valid HCL/],
    [data('a', '', 'input = terraform_data.nope.id'), /line 3\. `terraform_data.nope` is not declared/],
    [data('a', 'input = terraform_data.b.id') + data('b', 'input = terraform_data.a.id'), /There is a cycle/],
    [data('a', 'input = 1', 'input = 2'), /line 3.*sets `input` a second time/],
    [`${data('a')}input = 1`, /line 4.*outside any block/],
    [data('a', 'lifecycle { create_before_destory = true }'), /line 2.*Did you mean `create_before_destroy`/],
    [data('a', 'lifecycle { create_before_destroy = "yes" }'), /line 2.*takes a literal/],
    [data('a', 'lifecycle { ignore_changes = all }', 'lifecycle {}'), /line 3.*one `lifecycle` block/],
    [data('a', 'prevent_destroy = true'), /line 2.*belongs in a `lifecycle` block/],
    [data('a', 'count = 1') + data('b', 'input = terraform_data.a.id'), /line 5.*needs an index/],
    [data('a') + data('a'), /line 4.*declared twice/],
    [data('a', 'count = 1000000000'), /line 2.*at most 5000 instances/],
    ['module "m" {\n  source = "acme/vpc/aws"\n}', /line 2.*tofu get/],
    [`data "x_y" "z" {}\n${data('a', 'count = length(data.x_y.z.names)')}`, /Only a plan can tell/],
  ])('refuses what it cannot predict, at its line: %#', async (after, message) => {
    await expect(predict(data('a'), after)).rejects.toThrow(message);
  });
});

test('a guess that would replace a reader on both engines is no possible difference', async () => {
  const stack = (ami: string): string =>
    `resource "aws_instance" "a" {\nami = "${ami}"\n}\nresource "acme_widget" "b" {\nhost = aws_instance.a.id\n}\n`;
  const { divergences, guesses } = (await predict(stack('one'), stack('two'))).json();
  expect(divergences.filter(({ kind }) => kind !== 'order')).toEqual([]);
  expect(guesses.map(({ id }) => id)).toContain('forces:acme_widget.host');
});
