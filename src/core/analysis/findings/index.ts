import type { Prediction } from '../analysis';
import { SEVERITIES, type Finding } from './finding';

const FINDERS: ((prediction: Prediction) => Finding[])[] = [];

/** Every finding, the most harmful first. */
export function findAll(prediction: Prediction): Finding[] {
  return FINDERS.flatMap((find) => find(prediction)).sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
}
