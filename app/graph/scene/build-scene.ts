import {
  absenceOf,
  at,
  overlapOf,
  shownRun,
  tookEffect,
  unique,
  type Analysis,
  type InstanceId,
  type Run,
  type Side,
  type Step,
} from '../../../src/core/api';
import { overlaps, type Point, type Rect } from '../geometry';
import { arrange, type Arrangement } from './arrange';
import { interestIn, type Placed } from './folds';
import { badgesOf, labelEdges, type Sized } from './labels';
import { cycleInstances } from './links';
import { harmedBy, lackingEdges, strongestMark, withHazards, worstFindings } from './marks';
import { BOX_HEADER, BOX_PADDING, STUB_LENGTH, type Measure } from './metrics';
import { crossingsOf, directRoute } from './routes';
import type { Link, Scene, SceneBox, SceneEdge, SceneNode, SceneRequest, Spans, Track } from './scene';
import { setbacksOf, withoutTainted } from './setbacks';

const MOST_IMPLIED_EDGES = 1000;
const STUB_INSET = 5;

/** Chooses what to show, folds it, links it and lays it out, once for both panes. */
export async function buildScene(analysis: Analysis, request: SceneRequest, measure: Measure): Promise<Scene> {
  const arrangement = await arrange(analysis, request, measure);
  const { outline, layout, density, drawn, implied, interest } = arrangement;
  const { hazards } = request;
  const boxes = outline.boxes.map((placed, index) =>
    partOf(placed, at(arrangement.boxes, index), at(layout.boxes, index)),
  );
  const headers = boxes.map(({ x, y }, index) => ({
    x,
    y,
    width: at(arrangement.boxes, index).width + BOX_PADDING,
    height: BOX_HEADER - 3,
  }));
  const nodes = nodesOf(analysis, arrangement, headers).map((node) =>
    hazards ? withHazards(analysis.model, node, hazards) : node,
  );

  const edgeOf = (link: Link, route: Point[] = []): SceneEdge => ({
    ...link,
    route: route.length > 0 ? route : directRoute(at(nodes, link.from), at(nodes, link.to)),
    viaGrid: [link.from, link.to].some((node) => arrangement.grids.has(at(nodes, node).parent ?? -1)),
    labels: {},
  });
  const edges = drawn.map((link, index) => edgeOf(link, layout.routes[index]));
  for (const side of analysis.sides) {
    const obstacles = [...nodes, ...badgesOf(nodes, side), ...headers];
    labelEdges(edges, side, { width: layout.width, obstacles, density, measure });
  }

  const scores = outline.nodes.map(({ fold }) => interestIn(fold, interest));
  const [lead = 0] = [...nodes.keys()].sort((a, b) => at(scores, b) - at(scores, a) || at(nodes, a).y - at(nodes, b).y);
  return {
    width: layout.width,
    height: layout.height,
    density,
    nodes,
    boxes,
    edges: [...edges, ...implied.slice(0, MOST_IMPLIED_EDGES).map((link) => edgeOf(link))],
    crossings: crossingsOf(unique(edges.flatMap(({ kind, route }) => (kind === 'wait' ? [] : [route])))).map(
      (point) => ({
        ...point,
        isInBox: boxes.some((box) => overlaps(box, { ...point, width: 1, height: 1 })),
      }),
    ),
    lead,
    nodeOf: arrangement.nodeOf,
  };
}

function nodesOf(
  analysis: Analysis,
  { outline, nodeOf, nodes: sizes, layout }: Arrangement,
  headers: Rect[],
): SceneNode[] {
  const findings = {
    opentofu: worstFindings(analysis, 'opentofu', nodeOf),
    pulumi: worstFindings(analysis, 'pulumi', nodeOf),
  };
  const lacking = lackingEdges(analysis);
  return outline.nodes.map((placed, index) => {
    const { instances, children } = placed.fold;
    const track = (side: Side): Track => ({
      ...trackOf(analysis, side, instances),
      finding: findings[side].get(index) ?? null,
    });
    return {
      ...partOf(placed, at(sizes, index), at(layout.nodes, index)),
      times: at(sizes, index).times,
      opens: children !== null,
      stub: instances.some(lacking) ? stubOn(at(layout.nodes, index), headers) : null,
      remark: null,
      mark: strongestMark(analysis, instances),
      tracks: { opentofu: track('opentofu'), pulumi: track('pulumi') },
    };
  });
}

/** At the node's left corner, or past the header of a box that starts just above it. */
function stubOn({ x, y, width }: Rect, headers: Rect[]): Point {
  const header = headers.find((one) =>
    overlaps(one, { x, y: y - STUB_LENGTH, width: STUB_LENGTH, height: STUB_LENGTH }),
  );
  return { x: Math.min((header ? header.x + header.width : x) + STUB_INSET, x + width - STUB_INSET), y };
}

function partOf({ fold, parent }: Placed, { label, name }: Sized, rect: Rect): SceneBox {
  const { key, title, instances, pattern } = fold;
  return { ...rect, key, parent, label, name, title, instances, pattern };
}

function trackOf(analysis: Analysis, side: Side, instances: readonly InstanceId[]): Omit<Track, 'finding'> {
  const run = shownRun(analysis, side);
  const changing = instances.filter((id) => at(run.decisions, id).action !== 'none');
  const decisions = changing.map((id) => at(run.decisions, id));
  const stepsOf = (part: 'remove' | 'apply'): Step[] =>
    decisions.flatMap((decision) => (decision[part] === null ? [] : [at(run.steps, decision[part])]));
  const [removes, applies] = [stepsOf('remove'), stepsOf('apply')];
  const cycle = new Set(cycleInstances(analysis, side));
  const { dataLost, missing } = analysis.consequences[side];

  return {
    action: actionOf(analysis, run, changing, instances),
    creates: applies.some(({ op }) => op === 'create'),
    createFirst:
      decisions.length > 0 && decisions.every((decision) => decision.createFirst || decision.action !== 'replace'),
    assumed: instances.some((id) => at(run.decisions, id).basis === 'assumed'),
    inCycle: changing.some((id) => cycle.has(id)),
    losesData: instances.some((id) => harmedBy(dataLost).has(id)),
    vanishes: instances.some((id) => harmedBy(missing.vanished).has(id)),
    changing: changing.length,
    removes: spansOfSteps(removes),
    applies: spansOfSteps(applies),
    absences: spansOf(
      changing.flatMap((id) => {
        const absence = absenceOf(run, id);
        return absence ? withoutTainted(absence, setbacksOf(analysis, side, id)) : [];
      }),
    ),
    overlaps: spansOf(changing.flatMap((id) => overlapOf(run, id) ?? [])),
    failures: changing.flatMap((id) => setbacksOf(analysis, side, id)),
    over: run.duration,
  };
}

function actionOf({ model }: Analysis, run: Run, changing: InstanceId[], all: readonly InstanceId[]): Track['action'] {
  const [action, other] = unique(changing.map((id) => at(run.decisions, id).action));
  if (action) return other ? 'mixed' : action;
  if (all.every((id) => at(model.instances, id).importing)) return 'import';
  return all.every((id) => at(model.instances, id).previousAddress) ? 'move' : 'none';
}

function spansOfSteps(steps: Step[]): Spans {
  return spansOf(steps.map((step) => ({ from: step.start, to: tookEffect(step) ? step.end : null })));
}

function spansOf(spans: { from: number | null; to: number | null }[]): Spans {
  return Float64Array.from(spans.flatMap(({ from, to }) => [from ?? Infinity, to ?? Infinity]));
}
