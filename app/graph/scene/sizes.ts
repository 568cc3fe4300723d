import { at, groupBy } from '../../../src/core/api';
import { shortLabels } from './labels';
import { CHIP_GAP, LABEL_WEIGHT, METRICS, SMALL_TEXT, type Density, type Measure } from './metrics';
import type { Outline, Placed } from './outline';

export interface Sized {
  label: string;
  name: string;
  times: string;
  width: number;
  parent: number | null;
}

/** Room for the sign that folds or unfolds. */
export const TOGGLE_WIDTH = 12;
const SPACE = 6;
/** In characters: what the timeline's column and a box's header take. */
const LONGEST_NAME = 31;

/** A node is as wide as its label or as the longest thing that its status may say, so it never changes in playback. */
export function sizeNodes({ nodes }: Outline, density: Density, measure: Measure): Sized[] {
  const metrics = METRICS[density];
  const labels = labelsOf(nodes, metrics.longestLabel, density !== 'roomy');
  const names = labelsOf(nodes, LONGEST_NAME, density !== 'roomy');
  return nodes.map(({ fold, parent }, index) => {
    const label = at(labels, index);
    const count = fold.instances.length;
    const times = fold.times > 1 ? `×${fold.times.toLocaleString('en')}` : '';
    const suffix = (times ? SPACE + measure(times, SMALL_TEXT) : 0) + (fold.children ? TOGGLE_WIDTH : 0);
    const statuses = count > 1 ? [metrics.longestStatus, `deleting ${count}/${count}`] : [metrics.longestStatus];
    const status =
      2 * (metrics.chipWidth + CHIP_GAP) + 2 + Math.max(...statuses.map((text) => measure(text, SMALL_TEXT)));
    const width = Math.max(measure(label, metrics.labelSize, LABEL_WEIGHT) + suffix, status);
    return { label, name: at(names, index), times, width: Math.ceil(width) + 2 * metrics.padding, parent };
  });
}

export function sizeBoxes({ boxes }: Outline, density: Density, measure: Measure): Sized[] {
  const labels = labelsOf(boxes, LONGEST_NAME, density !== 'roomy');
  return boxes.map(({ fold, parent }, index) => {
    const times = fold.times > 1 ? ` ×${fold.times.toLocaleString('en')}` : '';
    const label = `${at(labels, index)}${times}`;
    return {
      label,
      name: label,
      times,
      width: Math.ceil(measure(label, SMALL_TEXT, LABEL_WEIGHT)) + TOGGLE_WIDTH,
      parent,
    };
  });
}

/** Labels need only differ within a box. */
function labelsOf(parts: Placed[], limit: number, terse: boolean): string[] {
  const labels: string[] = [];
  for (const siblings of groupBy(parts.keys(), (index) => at(parts, index).parent).values()) {
    const folds = siblings.map((index) => at(parts, index).fold);
    for (const [place, label] of shortLabels(folds, limit, terse).entries()) {
      labels[at(siblings, place)] = label;
    }
  }
  return labels;
}
