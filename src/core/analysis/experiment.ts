/** Sets an experiment against the real plan. */
import { spreadCreateFirst } from '../engines/create-first';
import type { Run, Side } from '../engines/run';
import { BlockGraph } from '../model/block-graph';
import { findInstances } from '../model/lookup';
import type { Model } from '../model/model';
import { at } from '../base/collections';
import { reach } from '../base/graph';
import type { Experiment, Prediction, Totals } from './analysis';
import { absenceOf } from './lifetime';
import { predict } from './predict';
import { isExperiment } from './replan';
import { lifecycleHcl } from '../describe/hcl';

export function describeExperiment(real: Model, tried: Prediction): Experiment | null {
  const { settings, model } = tried;
  if (!isExperiment(settings) || !real.plan) return null;
  const baseline = predict(real, { ...settings, createFirst: [], deleteFirst: [], replace: [] });
  const effectOn = (side: Side): Experiment['effects'][Side] => ({
    real: totalsOf(baseline.runs[side]),
    tried: totalsOf(tried.runs[side]),
  });
  const command = real.plan.tool === 'Terraform' ? 'terraform' : 'tofu';
  const changes: Experiment['changes'] = [
    ...settings.createFirst.flatMap((address) => switched(model, address, true)),
    ...settings.deleteFirst.flatMap((address) => switched(model, address, false)),
    ...settings.replace.map((address) => ({
      text: `${address} is replaced on request.`,
      command: `${command} plan -replace='${address.replaceAll("'", String.raw`'\''`)}'`,
    })),
  ];
  return { changes, effects: { opentofu: effectOn('opentofu'), pulumi: effectOn('pulumi') } };
}

function switched(model: Model, address: string, isOn: boolean): Experiment['changes'] {
  const [id] = findInstances(model, address);
  if (id === undefined) return [];
  const { block } = at(model.instances, id);
  const graph = new BlockGraph(model.blocks);
  const isImposed = !isOn && spreadCreateFirst(model, graph).has(block);
  const imposer = model.blocks.find(
    (other, from) => isImposed && other.declaresCreateFirst && reach([from], graph.waitsOf).has(block),
  );
  const effect = imposer ? `, but ${imposer.address} depends on it and imposes create-first all the same` : '';
  const text = `create_before_destroy is ${isOn ? 'on' : 'off'} for ${at(model.blocks, block).address}${effect}.`;
  return [{ text, hcl: lifecycleHcl(model, id, `create_before_destroy = ${isOn}`) }];
}

export function totalsOf(run: Run): Totals {
  const replaced = [...run.decisions.keys()].filter((id) => at(run.decisions, id).action === 'replace');
  const absences = replaced.flatMap((id) => absenceOf(run, id) ?? []);
  return {
    replacements: replaced.length,
    secondsAbsent: absences.reduce((sum, { from, to }) => sum + (to ?? run.duration) - from, 0),
    duration: run.duration,
  };
}
