import { isObject, type JsonObject } from '../../base/json';
import { pulumiSecretsIn } from '../../base/marks';
import type { TextFile } from '../reader';
import { findJson } from '../json-objects';
import { readApplyEvents } from './apply-json';
import { readApplyText } from './apply-text';
import type { LogDocument, PulumiLogDocument } from './log';
import { mendEvents, mendText, terragruntStreams, unitsOf, type Stream } from './mend';
import { isEngineEvent, readEngineEvents } from './pulumi-events';
import { isPreview, isSavedPlan, readPreview, readSavedPlan, stepsOfPreview } from './pulumi-preview';
import { ResourceList } from './pulumi-steps';
import { plainLines } from './text-lines';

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
    ups: logged?.ups ?? [],
    steps: printed && isPreview(printed) ? stepsOfPreview(printed) : (logged?.steps ?? null),
  };
}

function warned(log: LogDocument | null, warnings: string[]): LogDocument | null {
  return log && warnings.length > 0 ? { ...log, warnings } : log;
}

function readEvents(name: string, lines: string[], objects: JsonObject[]): LogDocument | null {
  const mended = mendEvents(lines);
  const events = mended.warnings.length > 0 ? findJson(name, mended.lines.join('\n')).objects : [];
  // A preview may be printed above the events of its run.
  const all = events.length > 0 ? [...objects.filter(isPreview), ...events] : objects;
  return warned(readApplyEvents(name, all) ?? readPulumi(name, all), mended.warnings);
}

function readText(name: string, given: string[]): LogDocument | null {
  const { lines, warnings } = mendText(given);
  return warned(readApplyText(name, lines), warnings);
}

/** Recognises an apply log in either form, and Pulumi's previews, saved plans and event logs. */
export function readLog({ name, text, objects, damage }: TextFile): LogDocument[] | null {
  const whole = objects.length === 1 && !damage ? readPulumi(name, objects) : null;
  if (whole) return [whole];
  const lines = plainLines(text);
  const wrapped = terragruntStreams(objects);
  const streams = wrapped.length > 0 ? wrapped : unitsOf(lines);
  const readStream = ({ unit, lines: own }: Stream): LogDocument | null => {
    const title = streams.length > 1 ? `${name} (${unit})` : name;
    return (
      readEvents(title, own, own === lines ? objects : findJson(name, own.join('\n')).objects) ?? readText(title, own)
    );
  };
  const logs = streams.flatMap((stream) => readStream(stream) ?? []);
  return logs.length > 0 ? logs : null;
}
