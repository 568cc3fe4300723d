import type { Analysis } from '../../../src/core/analysis/analysis';
import type { Side } from '../../../src/core/engines/run';
import { at } from '../../../src/core/util/collections';
import type { Point, Rect, Size } from '../geometry';
import { badgesOf, labelEdges } from './edge-labels';
import { interestIn } from './fold';
import { foldInstances, type Folding } from './folds';
import type { Layout } from './graphviz';
import { interestOf } from './interest';
import { layOut, overflowOf } from './layout';
import { linksBetween, nodeIndex } from './links';
import { strongestMark, worstFindings } from './marks';
import { BOX_HEADER, BOX_PADDING, METRICS, type Density, type Measure } from './metrics';
import { outlineOf, type Outline, type Placed } from './outline';
import { directRoute } from './routes';
import type { Link, Scene, SceneBox, SceneEdge, SceneNode, SceneRequest, Track } from './scene';
import { sizeBoxes, sizeNodes, type Sized } from './sizes';
import { dependencyOrder, markImplied } from './thinning';
import { trackOf } from './tracks';
import { visibleInstances } from './visible';

/** The share of a pane that a tight node takes, with its gaps, boxes and edges, in square pixels. */
const AREA_PER_NODE = 12_500;
const FEWEST_NODES = 12;
/** With the most nodes that each is tried for. */
const LOOSER_DENSITIES: [Density, number][] = [
  ['roomy', 7],
  ['plain', 15],
];
const MOST_IMPLIED_EDGES = 1000;

interface Arrangement {
  density: Density;
  nodes: Sized[];
  boxes: Sized[];
  layout: Layout;
}

/** Chooses what to show, folds it, links it and lays it out, once for both panes. */
export async function buildScene(analysis: Analysis, request: SceneRequest, measure: Measure): Promise<Scene> {
  const { frame } = request;
  const visible = visibleInstances(analysis, request);
  const folding: Folding = { analysis, unfolded: request.unfolded, ...interestOf(analysis, request.reveal) };
  const capacity = Math.max(FEWEST_NODES, (frame.width * frame.height) / AREA_PER_NODE);
  const outline = outlineOf(foldInstances(folding, visible), folding, capacity);

  const folds = outline.nodes.map(({ fold }) => fold);
  const nodeOf = nodeIndex(analysis, folds);
  const links = linksBetween(analysis, nodeOf);
  const order = dependencyOrder(folds.length, links);
  markImplied(order, links);
  const drawn = links.filter((link) => !link.implied).sort((a, b) => a.from - b.from || a.to - b.to);
  const { density, layout, ...sized } = await arrange(outline, order, drawn, frame, measure);

  const boxes = outline.boxes.map((placed, index) => partOf(placed, at(sized.boxes, index), at(layout.boxes, index)));
  const findings = {
    opentofu: worstFindings(analysis, 'opentofu', nodeOf),
    pulumi: worstFindings(analysis, 'pulumi', nodeOf),
  };
  const nodes = outline.nodes.map((placed, index): SceneNode => {
    const { instances, children } = placed.fold;
    const track = (side: Side): Track => ({
      ...trackOf(analysis, side, instances),
      finding: findings[side].get(index) ?? null,
    });
    return {
      ...partOf(placed, at(sized.nodes, index), at(layout.nodes, index)),
      times: at(sized.nodes, index).times,
      opens: children !== null,
      mark: strongestMark(analysis, instances),
      tracks: { opentofu: track('opentofu'), pulumi: track('pulumi') },
    };
  });
  const edgeOf = (link: Link, route: Point[] = []): SceneEdge => ({
    ...link,
    route: route.length > 1 ? route : directRoute(at(nodes, link.from), at(nodes, link.to)),
    labels: {},
  });
  const edges = drawn.map((link, index) => edgeOf(link, layout.routes[index]));
  const headers = boxes.map((box, index) => ({
    ...box,
    width: at(sized.boxes, index).width + BOX_PADDING,
    height: BOX_HEADER - 3,
  }));
  for (const side of analysis.sides)
    labelEdges(edges, side, {
      width: layout.width,
      obstacles: [...nodes, ...badgesOf(nodes, side), ...headers],
      density,
      measure,
    });
  const implied = links.filter((link) => link.implied && !link.bridged).slice(0, MOST_IMPLIED_EDGES);

  const scores = folds.map((fold) => interestIn(fold, folding.interest));
  const [lead = 0] = [...nodes.keys()].sort((a, b) => at(scores, b) - at(scores, a) || at(nodes, a).y - at(nodes, b).y);
  return {
    width: layout.width,
    height: layout.height,
    density,
    nodes,
    boxes,
    edges: [...edges, ...implied.map((link) => edgeOf(link))],
    lead,
    hidden: analysis.model.instances.length - visible.length,
  };
}

/** In the loosest density that fits the pane. */
async function arrange(
  outline: Outline,
  order: number[],
  links: Link[],
  frame: Size,
  measure: Measure,
): Promise<Arrangement> {
  const inDensity = async (density: Density): Promise<Arrangement> => {
    const { height, columnGap, rowGap } = METRICS[density];
    const [nodes, boxes] = [sizeNodes(outline, density, measure), sizeBoxes(outline, density, measure)];
    const bare = (parts: Sized[]): Pick<Sized, 'width' | 'parent'>[] =>
      parts.map(({ width, parent }) => ({ width, parent }));
    const edges = links.map(({ from, to }) => ({ from, to }));
    const shape = { nodes: bare(nodes), boxes: bare(boxes), order, edges, nodeHeight: height, columnGap, rowGap };
    return { density, nodes, boxes, layout: await layOut(shape, frame) };
  };
  for (const [density, mostNodes] of LOOSER_DENSITIES) {
    const arrangement = outline.nodes.length <= mostNodes ? await inDensity(density) : null;
    if (arrangement && overflowOf(arrangement.layout, frame) === 1) return arrangement;
  }
  return inDensity('compact');
}

function partOf({ fold, parent }: Placed, { label, name }: Sized, rect: Rect): SceneBox {
  const { key, title, instances, members } = fold;
  return { ...rect, key, parent, label, name, title, instances, members };
}
