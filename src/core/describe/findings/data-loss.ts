import { mainReason } from '../../analysis/causes';
import type { DataLossResult } from '../../analysis/findings/data-loss';
import { decisionOf, runningSides } from '../../analysis/findings/finding';
import type { Results } from '../../analysis/results';
import { dataIn, guardOf } from '../../analysis/traits';
import { speaksPulumi } from '../../model/lookup';
import { conditionOf } from '../guesses';
import { reasonInWords } from '../reasons';
import { byCount, describeInstances, engineName, enginesDo, shortName, termsOf, type Wording } from '../wording';

function describeSpared({ model, asked }: Results, { instances: ids, guesses }: DataLossResult): Wording {
  const [first = 0] = ids;
  const condition = conditionOf(model, asked, guesses, true) ?? 'a guess is wrong';
  return {
    title: `${shortName(model, first)} loses ${dataIn(model, first)?.what ?? 'its data'} only if ${condition}`,
    message: `The preview replaces ${describeInstances(model, ids)} for a value that it does not know. \`up\` will probably find that value the same, and keep ${byCount(ids, 'it', 'them')}.`,
    evidence: [],
    advice: `Back up first, or protect ${byCount(ids, 'it', 'them')}, so that a wrong guess fails the run instead.`,
  };
}

export function describeDataLoss(results: Results, finding: DataLossResult): Wording {
  const { cases, sides, instances: ids } = finding;
  if (cases[0].isSpared) return describeSpared(results, finding);
  const { model, runs } = results;
  const [{ instance, side, hazard }] = cases;
  const { action, createFirst } = decisionOf(results, side, instance);
  const data = dataIn(model, instance);
  const copy = guardOf(model, instance, 'keeps-copy')?.copy;
  const [it, subject] = [byCount(ids, 'it', 'them'), describeInstances(model, ids)];
  const isReplaced =
    !hazard && cases.every((loss) => decisionOf(results, loss.side, loss.instance).action === 'replace');
  const verb = isReplaced ? 'replaces' : 'destroys';
  const reason = hazard ? undefined : mainReason(decisionOf(results, side, instance));
  const putOff = sides.filter((one) => cases.every((loss) => loss.side !== one || loss.isPutOff));
  const keeping = runningSides(results).filter((one) => !sides.includes(one));
  return {
    title: `${shortName(model, instance)} ${data?.listed ? 'loses' : 'may lose'} ${data?.what ?? 'its data'}`,
    message: [
      `${enginesDo(results, sides, verb)} ${subject}${reason ? `: ${reasonInWords(model, runs[side].decisions, instance, reason)}` : ''}.`,
      ...(isReplaced
        ? [
            `The new ${byCount(ids, 'one starts', 'ones start')} empty${createFirst && !speaksPulumi(model) ? ', even with create_before_destroy' : ''}.`,
          ]
        : []),
      ...(copy ? [`The data can be restored from ${copy}.`] : []),
      ...(data?.listed ? [] : ['Only the type’s name suggests that it holds data.']),
    ].join(' '),
    evidence: [
      ...putOff.map((one) => `${engineName(runs[one])} stops earlier, and would lose the data once that is mended.`),
      ...keeping.flatMap((one) =>
        decisionOf(results, one, instance).remove === null ? `${engineName(runs[one])} keeps ${it}.` : [],
      ),
    ],
    advice:
      action === 'replace'
        ? `Undo the change that forces this, or back up and migrate the data first. ${termsOf(model).protect} would stop such a change.`
        : `If that is not meant, keep ${it}, or only remove ${it} from state. Otherwise back up first.`,
  };
}
