import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export interface ResourceChange {
  type: string;
  mode?: string;
  change: {
    actions: string[];
    before?: unknown;
    after?: unknown;
    after_unknown?: unknown;
    replace_paths?: (string | number)[][];
  };
}

export interface PlanFile {
  file: string;
  changes: ResourceChange[];
}

function readPlan(file: string): PlanFile | undefined {
  const bytes = readFileSync(file);
  try {
    const text = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('utf8');
    const changes = (JSON.parse(text) as { resource_changes?: unknown }).resource_changes;
    return Array.isArray(changes) ? { file, changes: changes as ResourceChange[] } : undefined;
  } catch {
    return undefined;
  }
}

/** The plan in a file, or every plan under a folder, whose other files are passed over. */
export function readPlans(path: string): PlanFile[] {
  const files = statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true, encoding: 'utf8' })
        .filter((name) => /\.json(\.gz)?$/.test(name))
        .sort()
        .map((name) => join(path, name))
    : [path];
  const plans = files.flatMap((file) => readPlan(file) ?? []);
  if (plans.length === 0) throw new Error(`${path} holds no plan JSON with resource changes.`);
  return plans;
}
