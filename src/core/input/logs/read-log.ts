import { isObject, type JsonObject } from '../../base/json';
import { pulumiSecretsIn } from '../../base/marks';
import type { TextFile } from '../reader';
import { readApplyEvents } from './apply-json';
import { readApplyText } from './apply-text';
import type { LogDocument, PulumiLogDocument } from './log';
import { isEngineEvent, readEngineEvents } from './pulumi-events';
import { isPreview, isSavedPlan, readPreview, readSavedPlan, stepsOfPreview } from './pulumi-preview';
import { ResourceList } from './pulumi-steps';

function readPulumi(name: string, objects: JsonObject[]): PulumiLogDocument | null {
  // Pulumi Cloud returns the same events as one list.
  const events = objects
    .flatMap((object) => (Array.isArray(object.events) ? object.events.filter(isObject) : [object]))
    .filter(isEngineEvent);
  const printed = objects.findLast((object) => isPreview(object) || isSavedPlan(object));
  if (events.length === 0 && printed === undefined) return null;
  const resources = new ResourceList();
  const shown = printed && (isSavedPlan(printed) ? readSavedPlan : readPreview)(printed, resources);
  const logged = events.length > 0 ? readEngineEvents(events, resources) : null;
  return {
    kind: 'pulumi-log',
    name,
    secrets: pulumiSecretsIn(objects),
    resources: resources.all,
    preview: shown ?? logged?.preview ?? null,
    up: logged?.up ?? null,
    steps: printed && isPreview(printed) ? stepsOfPreview(printed) : (logged?.steps ?? null),
  };
}

/** Recognises an apply log in either form, and Pulumi's previews, saved plans and event logs. */
export function readLog({ name, text, objects }: TextFile): LogDocument | null {
  return readApplyEvents(name, objects) ?? readPulumi(name, objects) ?? readApplyText(name, text);
}
