import { describe, expect, test } from 'vitest';
import { analyze, DEFAULT_SETTINGS, openInvestigation, readFiles } from '../../../src/core/api';
import { openFixture } from '../../../src/core/testing/fixtures';
import { OPENING_VIEW } from '../../session/view';
import { timelineRows } from '../../timeline/rows';
import { encloses, grow } from '../geometry';
import { stateAt } from '../node-state';
import { buildScene } from './build-scene';

const FRAME = { width: 570, height: 500 };
const measure = (text, size) => text.length * size * 0.56;

function sceneOf(analysis, view = {}) {
  return buildScene(analysis, { ...OPENING_VIEW, reveal: null, hazards: null, frame: FRAME, ...view }, measure);
}

async function recorded(folder, files, settings = {}) {
  return analyze((await openFixture(folder, files)).model, { ...DEFAULT_SETTINGS, ...settings });
}

/** Blocks of `terraform_data`, each `{name, count, reads, action}`. */
async function invented(blocks) {
  const type = 'terraform_data';
  const changes = blocks.flatMap(({ name, count, action = 'create' }) =>
    Array.from({ length: count ?? 1 }, (_, index) => ({
      address: `${type}.${name}${count ? `[${index}]` : ''}`,
      mode: 'managed',
      type,
      name,
      ...(count && { index }),
      change: { actions: [action], before: action === 'create' ? null : {}, after: {} },
    })),
  );
  const resources = blocks.map(({ name, count, reads }) => ({
    address: `${type}.${name}`,
    mode: 'managed',
    type,
    name,
    ...(count && { count_expression: { constant_value: count } }),
    expressions: reads ? { input: { references: [`${type}.${reads}`] } } : {},
  }));
  const plan = {
    format_version: '1.2',
    planned_values: {},
    resource_changes: changes,
    configuration: { root_module: { resources } },
  };
  const documents = await readFiles([{ name: 'plan.json', bytes: new TextEncoder().encode(JSON.stringify(plan)) }], {});
  return analyze((await openInvestigation(documents)).model, DEFAULT_SETTINGS);
}

const titled = (parts, title) => parts.find((part) => part.title === title);
const drawnEdges = (scene) => scene.edges.filter((edge) => !edge.implied);
const instancesOf = (scene) => scene.nodes.flatMap((node) => node.instances).sort((a, b) => a - b);
const idOf = (analysis, address) => analysis.model.instances.findIndex((instance) => instance.address === address);

/** What a node says at each moment of one engine's run, without repeats. */
function story(analysis, node, side) {
  const times = analysis.runs[side].steps.flatMap(({ start, end }) =>
    start === null ? [] : [start + 1e-6, end + 1e-6],
  );
  const states = [0, ...times.sort((a, b) => a - b)].map((time) => stateAt(node, side, time));
  const told = states.map(({ status, presence }) =>
    presence && presence !== status ? `${status} (${presence})` : status,
  );
  return told.filter((text, index) => text !== told[index - 1]);
}

describe('the same-value case', () => {
  test('b is marked, below a, and the cascade is OpenTofu’s alone', async () => {
    const scene = await sceneOf(await recorded('runs/same-value-cbd', ['plan.json']));
    const [a, b] = ['lab_thing.a', 'lab_thing.b'].map((title) => titled(scene.nodes, title));
    expect([a.mark, b.mark]).toEqual([null, 'outcome']);
    expect(a.y).toBeLessThan(b.y);
    expect(scene.edges.map((edge) => Object.keys(edge.cascade))).toEqual([['opentofu']]);
    expect(scene.edges[0].labels.opentofu.text).toContain('token');
  });

  test('absent and both-exist are told as the run goes', async () => {
    const analysis = await recorded('runs/same-value-cbd', ['plan.json']);
    const { nodes } = await sceneOf(analysis);
    const [a, b] = ['lab_thing.a', 'lab_thing.b'].map((title) => titled(nodes, title));
    expect(story(analysis, a, 'opentofu')).toEqual([
      'replace',
      'creating',
      'both exist',
      'destroying (both exist)',
      'replaced',
    ]);
    expect(story(analysis, b, 'opentofu')).toEqual([
      'replace',
      'destroying (absent)',
      'absent',
      'creating (absent)',
      'replaced',
    ]);
    expect(story(analysis, b, 'pulumi')).toEqual(['kept?']);
  });

  test('a failure shows what it leaves behind', async () => {
    const analysis = await recorded('runs/same-value-cbd', ['plan.json'], { fail: 'create lab_thing.b' });
    const { nodes } = await sceneOf(analysis);
    expect(story(analysis, titled(nodes, 'lab_thing.b'), 'opentofu').at(-1)).toBe('failed (absent)');
    expect(story(analysis, titled(nodes, 'lab_thing.a'), 'opentofu').at(-1)).toBe('left deposed (both exist)');
  });

  test('flipping the guess moves nothing', async () => {
    const analysis = await recorded('runs/same-value-cbd', ['plan.json']);
    const flipped = analyze(analysis.model, { ...DEFAULT_SETTINGS, guesses: { [analysis.guesses[0].id]: false } });
    const places = async (one) => (await sceneOf(one)).nodes.map(({ x, y }) => [x, y]);
    expect(await places(flipped)).toEqual(await places(analysis));
  });
});

describe('folding', () => {
  const large = recorded('aws/large', ['plan.json.gz']);

  test('the twelve changing cells read as one pattern, opened on the first cause', async () => {
    const scene = await sceneOf(await large);
    expect(titled(scene.boxes, 'module.cell[*]').pattern.members).toHaveLength(12);
    expect(scene.nodes.length).toBeLessThan(40);
    expect(instancesOf(scene)).toHaveLength(900);
    expect(scene.nodes[scene.lead].title).toBe('module.cell[*].module.network.aws_vpc.this');
  });

  test('one cell opens beside the other eleven', async () => {
    const { members } = titled((await sceneOf(await large)).boxes, 'module.cell[*]').pattern;
    const scene = await sceneOf(await large, { unfolded: { [members[2].key]: true } });
    expect(titled(scene.boxes, 'module.cell["cell03"]').instances).toHaveLength(75);
    expect(titled(scene.nodes, 'module.cell[*]').times).toBe('×11');
  });

  test('a cell that is opened has the marks of its twins', async () => {
    const marksIn = ({ nodes }, prefix) =>
      nodes
        .filter(
          ({ title, mark, tracks }) =>
            title.startsWith(prefix) && (mark || tracks.opentofu.finding || tracks.pulumi.finding),
        )
        .map(({ title, mark, tracks }) =>
          [title.slice(prefix.length), mark, tracks.opentofu.finding, tracks.pulumi.finding].join(),
        )
        .sort();
    const all = await sceneOf(await large);
    const { members } = titled(all.boxes, 'module.cell[*]').pattern;
    const one = await sceneOf(await large, { unfolded: { [members[6].key]: true } });
    expect(marksIn(all, 'module.cell[*].').join()).toMatch(/order.*aws_vpc/);
    expect(marksIn(one, 'module.cell["cell07"].')).toEqual(marksIn(all, 'module.cell[*].'));
  });

  test('no edge runs between the instances of an unfolded block', async () => {
    const { key } = titled((await sceneOf(await large)).nodes, 'module.cell[*].module.network.aws_subnet.this');
    const scene = await sceneOf(await large, { unfolded: { [key]: true } });
    const inside = grow(
      scene.boxes.find((box) => box.key === key),
      -1,
    );
    expect(drawnEdges(scene).filter(({ viaGrid }) => viaGrid).length).toBeGreaterThan(9);
    expect(
      drawnEdges(scene)
        .flatMap(({ route }) => route)
        .filter((point) => encloses(inside, { ...point, width: 0, height: 0 })),
    ).toEqual([]);
  });

  test('no line is nearer to an edge’s name than its own arrow', async () => {
    const edges = drawnEdges(await sceneOf(await large));
    const named = edges.filter(({ labels }) => labels.opentofu?.spare === false);
    expect(named.length).toBeGreaterThan(3);
    for (const {
      labels: { opentofu: label },
      route,
    } of named) {
      const distance = ({ x }) => Math.max(label.x - x, x - label.x - label.width);
      const others = edges
        .map((edge) => edge.route.at(-1))
        .filter(({ x, y }) => y === route.at(-1).y && x !== route.at(-1).x);
      expect(Math.min(...others.map(distance))).toBeGreaterThan(2 * distance(route.at(-1)));
    }
  });

  test('a resource selected elsewhere gets a node of its own, changing or not', async () => {
    const analysis = await large;
    for (const cell of ['cell05', 'cell19']) {
      const instance = idOf(analysis, `module.cell["${cell}"].aws_lb.public`);
      const scene = await sceneOf(analysis, { reveal: { kind: 'instance', instance } });
      expect(scene.nodes.map((node) => node.instances)).toContainEqual([instance]);
      expect(scene.nodes.length).toBeLessThan(60);
    }
  });

  test('unfolding one thing changes no other, and the timeline folds the same way', async () => {
    const analysis = await large;
    const before = await sceneOf(analysis);
    const subnets = titled(before.nodes, 'module.cell[*].module.network.aws_subnet.this');
    const after = await sceneOf(analysis, { unfolded: { [subnets.key]: true } });
    const keys = (scene) => scene.nodes.map((node) => node.key).filter((key) => !key.startsWith(subnets.key));
    expect(keys(after)).toEqual(keys(before));
    expect(after.nodes).toHaveLength(before.nodes.length + 8);
    expect(instancesOf(after)).toEqual(instancesOf(before));
    expect(timelineRows(analysis, after, { [subnets.key]: true })).toHaveLength(
      after.nodes.length + after.boxes.length,
    );
  });

  test('fold keys hold nothing from the plan', async () => {
    const { nodes, boxes } = await sceneOf(await large);
    expect([...nodes, ...boxes].filter(({ key }) => !/^(\/[a-z]\d+[*.\d]*)+$/.test(key))).toEqual([]);
  });

  test('filters narrow the picture', async () => {
    const scene = await sceneOf(await large, { filters: { ...OPENING_VIEW.filters, actions: ['update'] } });
    expect(scene.nodes.map((node) => node.title)).toEqual(['module.cell[*].aws_ssm_parameter.network']);
  });

  test('an edge bridges unchanged resources until they are asked for', async () => {
    const analysis = await invented([
      { name: 'a' },
      { name: 'b', reads: 'a', action: 'no-op' },
      { name: 'c', reads: 'b' },
    ]);
    const told = (scene) =>
      drawnEdges(scene).map(
        (edge) =>
          `${scene.nodes[edge.from].label.at(-1)}${edge.bridged ? '…' : '>'}${scene.nodes[edge.to].label.at(-1)}`,
      );
    expect(told(await sceneOf(analysis))).toEqual(['a…c']);
    expect(told(await sceneOf(analysis, { showUnchanged: true }))).toEqual(['a>b', 'b>c']);
  });
});

describe('extreme shapes', () => {
  test('5,000 instances reading 5,000 are two nodes and one edge', async () => {
    const scene = await sceneOf(
      await invented([
        { name: 'a', count: 5000 },
        { name: 'b', count: 5000, reads: 'a' },
      ]),
    );
    expect(scene.nodes.map((node) => node.times)).toEqual(['×5,000', '×5,000']);
    expect(scene.edges).toHaveLength(1);
  });

  test('a chain 10,000 deep is a chain of ranges, and any link can be reached', async () => {
    const links = Array.from({ length: 10_000 }, (_, index) => ({
      name: `r${index}`,
      reads: index > 0 && `r${index - 1}`,
    }));
    const analysis = await invented(links);
    const scene = await sceneOf(analysis);
    expect(scene.nodes.length).toBeLessThan(40);
    expect(drawnEdges(scene)).toHaveLength(scene.nodes.length - 1);

    const instance = idOf(analysis, 'terraform_data.r7777');
    const revealed = await sceneOf(analysis, { reveal: { kind: 'instance', instance } });
    expect(titled(revealed.nodes, 'terraform_data.r7777').instances).toEqual([instance]);
    expect(revealed.nodes.length).toBeLessThan(60);
  });

  test('2,000 sibling blocks fold, and none is lost', async () => {
    const siblings = Array.from({ length: 2000 }, (_, index) => ({ name: `s${index}`, reads: 'root' }));
    const scene = await sceneOf(await invented([{ name: 'root' }, ...siblings]));
    expect(scene.nodes.length).toBeLessThan(40);
    expect(new Set(instancesOf(scene)).size).toBe(2001);
  });
});

test('the name on an edge stands clear of the badges on its node', async () => {
  const { edges, nodes } = await sceneOf(await recorded('aws/instance-ami-same-zone'), {
    frame: { width: 900, height: 700 },
  });
  const { labels, to } = edges.find((edge) => edge.labels.opentofu?.text === 'availability_zone');
  const { y, height, spare } = labels.opentofu;
  expect([nodes[to].mark, spare]).toEqual(['outcome', false]);
  // A badge's centre is 1.5 px above the node, and its radius 6.5 px.
  expect(y + height).toBeLessThanOrEqual(nodes[to].y - 8);
});
