import { isObject } from '../../base/json';
import { fieldsOf, listOf, textOf, type Fields } from './fields';
import type { LoggedPreview, LoggedStep, PulumiSteps } from './log';
import { errorsIn, providerOp, stepOf, summarised, type ResourceList } from './pulumi-steps';

export function isPreview({ steps, changeSummary }: Fields): boolean {
  return (
    Array.isArray(steps) && (isObject(changeSummary) || !!textOf(fieldsOf(steps[0]).urn)?.startsWith('urn:pulumi:'))
  );
}

export function isSavedPlan({ resourcePlans }: Fields): boolean {
  return isObject(resourcePlans);
}

/** Reads `pulumi preview --json`. */
export function readPreview(preview: Fields, resources: ResourceList): LoggedPreview {
  const steps = listOf(preview.steps).map(fieldsOf);
  const spelledOut = new Set(steps.filter(({ op }) => op === 'create-replacement').map(({ urn }) => urn));
  const operations: LoggedStep[] = [];
  const finalDeletes: LoggedStep[] = [];
  for (const step of steps) {
    const subject = resources.add(step.urn, ...[step.oldState, step.newState].filter(isObject));
    if (subject === undefined) continue;
    const op = providerOp(step.op);
    if (op) operations.push({ subject, op });
    // Without --show-replacement-steps a replacement is this one marker, and its old record tells the order.
    if (step.op === 'replace' && !spelledOut.has(subject)) {
      (fieldsOf(step.oldState).delete === true ? finalDeletes : operations).push({ subject, op: 'delete' });
      operations.push({ subject, op: 'create' });
    }
  }
  const errors = errorsIn(listOf(preview.diagnostics).map(fieldsOf));
  return { source: 'preview', operations: [...operations, ...finalDeletes], errors };
}

export function stepsOfPreview({ steps, changeSummary, diagnostics }: Fields): PulumiSteps {
  return {
    from: 'preview',
    steps: listOf(steps)
      .map(fieldsOf)
      .flatMap((step) => stepOf(step, [step.oldState, step.newState], [step.diffReasons, step.replaceReasons])),
    ...summarised(changeSummary, listOf(diagnostics).map(fieldsOf)),
  };
}

/** Reads the file that `pulumi preview --save-plan` writes. It orders only each resource's own steps. */
export function readSavedPlan(plan: Fields, resources: ResourceList): LoggedPreview {
  const operations: LoggedStep[] = [];
  for (const [urn, entry] of Object.entries(fieldsOf(plan.resourcePlans))) {
    const { goal, steps } = fieldsOf(entry);
    const subject = resources.add(urn, ...[goal].filter(isObject));
    if (subject === undefined) continue;
    for (const op of listOf(steps).map(providerOp)) if (op) operations.push({ subject, op });
  }
  return { source: 'saved plan', operations, errors: [] };
}
