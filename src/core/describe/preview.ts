/** Says which previewed steps `up` will not take, and what that rests on. */
import type { Prediction } from '../analysis/predict';
import type { PreviewComparison } from '../analysis/replay/promises';
import { at } from '../base/collections';
import { plural } from '../base/words';
import { hasSource } from '../engines/decision';
import { propertyOf, titleOf } from '../model/lookup';
import type { Model } from '../model/model';
import { treated } from './replay/phrases';
import { someOf, sourceName } from './wording';

type Difference = PreviewComparison['differences'][number];

interface Previewed extends Pick<Prediction, 'model' | 'sides'> {
  replays: { pulumi?: { preview: PreviewComparison | null; run: { recorded: boolean } } };
}

export function describePreviewed(model: Model, source: string, isRecorded: boolean, difference: Difference): string {
  const { instance, promised, actual } = difference;
  const tense = isRecorded && actual.basis === 'observed' ? 'was' : 'would be';
  const values = heldValues(model, difference);
  const because = values.length
    ? `, ${isRecorded || actual.basis !== 'assumed' ? 'since' : 'if'} ${someOf(values)} ${values.length > 1 ? 'keep their values' : 'keeps its value'}`
    : '';
  return `${titleOf(model, instance)} is ${treated(promised)} in the ${source}, but ${tense} ${treated(actual)} by \`up\`${because}.`;
}

/** The values that the preview does not know, and that `up` finds the same. */
function heldValues(model: Model, { instance, actual }: Difference): string[] {
  const spared = actual.reasons.filter(hasSource).filter((reason) => 'how' in reason && reason.how === 'same');
  if (spared.length > 0) return [...new Set(spared.map((reason) => sourceName(model, reason, instance)))];
  const changed = new Set(actual.reasons.flatMap((reason) => ('argument' in reason ? reason.argument : [])));
  const unknown = at(model.instances, instance).arguments.filter(
    ({ path, unknownInPreview }) => unknownInPreview && !changed.has(path),
  );
  return unknown.map(({ path }) => `its ${propertyOf(model, instance, path)}`);
}

export function unlikelySteps({ model, sides, replays }: Previewed): (Difference & { text: string })[] {
  const { preview, run } = (sides.includes('pulumi') && replays.pulumi) || {};
  const isShrunk = ({ promised, actual }: Difference): boolean =>
    (promised.action === 'replace' && actual.action === 'update') ||
    (actual.action === 'none' && ['replace', 'update'].includes(promised.action));
  if (!preview || !run) return [];
  return preview.differences
    .filter(isShrunk)
    .map((one) => ({ ...one, text: describePreviewed(model, preview.source, run.recorded, one) }));
}

/** For the headline. */
export function unlikelyInWords(previewed: Previewed): string[] {
  const all = unlikelySteps(previewed);
  if (!previewed.model.plan?.program || all.length === 0) return [];
  const replacements = all.filter(({ promised }) => promised.action === 'replace').length;
  const count = replacements ? plural(replacements, 'previewed replacement') : plural(all.length, 'previewed update');
  return [`${count} ${previewed.replays.pulumi?.run.recorded ? 'did not' : 'will probably not'} happen.`];
}
