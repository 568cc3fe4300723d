import { pulumiSecretsIn } from '../../privacy/marks';
import type { Json } from '../plan-json';
import { readApplyEvents } from './apply-json';
import { readApplyText } from './apply-text';
import { isFields, type Fields } from './fields';
import { jsonObjects } from './lines';
import type { LogDocument, PulumiLogDocument } from './log';
import { isEngineEvent, readEngineEvents } from './pulumi-events';
import { isPreview, isSavedPlan, readPreview, readSavedPlan } from './pulumi-preview';
import { ResourceList } from './pulumi-steps';

function readPulumi(name: string, objects: Fields[]): PulumiLogDocument | null {
  const events = objects.filter(isEngineEvent);
  const printed = objects.findLast((object) => isPreview(object) || isSavedPlan(object));
  if (events.length === 0 && printed === undefined) return null;
  const resources = new ResourceList();
  const preview = printed && (isSavedPlan(printed) ? readSavedPlan : readPreview)(printed, resources);
  const streamed = events.length > 0 ? readEngineEvents(events, resources) : { preview: null, up: null };
  const secrets = pulumiSecretsIn(objects as Json);
  return {
    kind: 'pulumi-log',
    name,
    secrets,
    resources: resources.all,
    preview: preview ?? streamed.preview,
    up: streamed.up,
  };
}

function readObjects(name: string, objects: Fields[]): LogDocument | null {
  return readApplyEvents(name, objects) ?? readPulumi(name, objects);
}

/** For a file that is one JSON value: a preview, a saved plan, or a list of events. Null when it is none of them. */
export function readLogJson(name: string, json: unknown): LogDocument | null {
  return readObjects(name, (Array.isArray(json) ? json : [json]).filter(isFields));
}

/** For any other text. Null when it is no log of an apply or of Pulumi. */
export function readLogText(name: string, text: string): LogDocument | null {
  return readObjects(name, jsonObjects(text)) ?? readApplyText(name, text);
}
