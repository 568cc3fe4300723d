import type { Analysis, InstanceId } from '../../../src/core/api';
import type { Size } from '../geometry';
import { foldInstances, type Folding } from './folds';
import type { Layout } from './graphviz';
import { interestOf } from './interest';
import { layOut, overflowOf } from './layout';
import { linksBetween, nodeIndex } from './links';
import { METRICS, type Density, type Measure } from './metrics';
import { outlineOf, type Outline } from './outline';
import type { Link, SceneRequest } from './scene';
import { sizeBoxes, sizeNodes, type Sized } from './sizes';
import { dependencyOrder, markImplied } from './thinning';
import { visibleInstances } from './visible';

/** The visible instances folded, linked and laid out. */
export interface Arrangement {
  outline: Outline;
  interest(instance: InstanceId): number;
  nodeOf: Int32Array;
  /** In the order of the layout's routes. */
  drawn: Link[];
  implied: Link[];
  density: Density;
  nodes: Sized[];
  boxes: Sized[];
  layout: Layout;
}

/** The share of a pane that a tight node takes, with its gaps, boxes and edges, in square pixels. */
const AREA_PER_NODE = 12_500;
const FEWEST_NODES = 12;
/** A picture that overflows by more is folded further, to this share of the nodes. */
const TOLERABLE_OVERFLOW = 1.3;
const FURTHER_FOLDING = 0.6;
/** With the most nodes that each is tried for. */
const LOOSER_DENSITIES: [Density, number][] = [
  ['roomy', 7],
  ['plain', 15],
];

/** How far to fold is settled without the reader's unfolding and selection, which would otherwise refold the rest. */
export async function arrange(analysis: Analysis, request: SceneRequest, measure: Measure): Promise<Arrangement> {
  const { frame, unfolded, reveal } = request;
  const untouched = { ...request, unfolded: {}, reveal: null };
  let capacity = Math.max(FEWEST_NODES, (frame.width * frame.height) / AREA_PER_NODE);
  let opening = await arrangeWithin(capacity, analysis, untouched, measure);
  if (overflowOf(opening.layout, frame) > TOLERABLE_OVERFLOW) {
    capacity *= FURTHER_FOLDING;
    opening = await arrangeWithin(capacity, analysis, untouched, measure);
  }
  return reveal || Object.keys(unfolded).length > 0 ? arrangeWithin(capacity, analysis, request, measure) : opening;
}

async function arrangeWithin(
  capacity: number,
  analysis: Analysis,
  request: SceneRequest,
  measure: Measure,
): Promise<Arrangement> {
  const folding: Folding = { analysis, unfolded: request.unfolded, ...interestOf(analysis, request.reveal) };
  const outline = outlineOf(foldInstances(folding, visibleInstances(analysis, request)), folding, capacity);
  const nodeOf = nodeIndex(
    analysis,
    outline.nodes.map(({ fold }) => fold),
  );
  const links = linksBetween(analysis, nodeOf).sort((a, b) => a.from - b.from || a.to - b.to);
  const order = dependencyOrder(outline.nodes.length, links);
  markImplied(order, links);
  const drawn = links.filter((link) => !link.implied);
  const implied = links.filter((link) => link.implied && !link.bridged);
  const placed = await place(outline, order, drawn, request.frame, measure);
  return { outline, interest: folding.interest, nodeOf, drawn, implied, ...placed };
}

type Placement = Pick<Arrangement, 'density' | 'nodes' | 'boxes' | 'layout'>;

/** In the loosest density that fits the pane. */
async function place(
  outline: Outline,
  order: number[],
  links: Link[],
  frame: Size,
  measure: Measure,
): Promise<Placement> {
  const edges = links.map(({ from, to, kind }) => ({ from, to, alone: kind === 'suspected' || kind === 'wait' }));
  const bare = (parts: Sized[]): Pick<Sized, 'width' | 'parent'>[] =>
    parts.map(({ width, parent }) => ({ width, parent }));
  const inDensity = async (density: Density): Promise<Placement> => {
    const { height, columnGap, rowGap } = METRICS[density];
    const [nodes, boxes] = [sizeNodes(outline, density, measure), sizeBoxes(outline, density, measure)];
    const shape = { nodes: bare(nodes), boxes: bare(boxes), order, edges, nodeHeight: height, columnGap, rowGap };
    return { density, nodes, boxes, layout: await layOut(shape, frame) };
  };
  for (const [density, mostNodes] of LOOSER_DENSITIES) {
    const placement = outline.nodes.length <= mostNodes ? await inDensity(density) : null;
    if (placement && overflowOf(placement.layout, frame) === 1) return placement;
  }
  return inDensity('compact');
}
