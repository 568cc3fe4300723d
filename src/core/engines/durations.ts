import { own, remember } from '../base/collections';
import { blockOf } from '../model/lookup';
import type { Model } from '../model/model';
import { stepIdOf } from '../model/recordings';
import type { Op, Step } from './run';

type Seconds = Record<'create' | 'update' | 'delete', number>;

const USUAL: Seconds = { create: 3, update: 2, delete: 2 };

/** Orders of magnitude by what a type's name suggests, the first match winning. None of them is measured. */
const ESTIMATES: [RegExp, Seconds][] = [
  [/^(terraform_data|null_|random_|local_|time_(?!sleep)|tls_)/, { create: 1, update: 1, delete: 1 }],
  [
    /_(eks|container|kubernetes|rds|elasticache|msk|redshift)_cluster$|_(open|elastic)search_domain$/,
    { create: 600, update: 300, delete: 300 },
  ],
  [
    /_(db|sql_database|rds_cluster)_instance$|_cloudfront_distribution$|_node_(group|pool)$/,
    { create: 300, update: 120, delete: 180 },
  ],
  [/_(nat_gateway|lb|alb|vpc_endpoint|autoscaling_group)$/, { create: 100, update: 10, delete: 50 }],
  [/^(aws|google_compute)_instance$|_virtual_machine$|^helm_release$/, { create: 25, update: 15, delete: 30 }],
  [/_(volume|disk|volume_attachment|dynamodb_table|function|route53_record)$/, { create: 12, update: 6, delete: 10 }],
];

export interface Timing {
  seconds: number;
  timing: Step['timing'];
}

/** The reader's figure for a step, else a log's, else an estimate. */
export function createTimer(model: Model, given: Record<string, number>): (step: Step) => Timing {
  const byType = new Map<string, Seconds>();
  const estimate = (op: Op, type: string): number => {
    if (op === 'read' || op === 'forget') return 1;
    return remember(byType, type, () => ESTIMATES.find(([pattern]) => pattern.test(type))?.[1] ?? USUAL)[op];
  };
  const sources = (
    [
      [given, 'given'],
      [measuredDurations(model), 'measured'],
    ] as const
  ).filter(([figures]) => Object.keys(figures).length);
  return ({ id, op, instance }) => {
    for (const [figures, timing] of sources) {
      const seconds = own(figures, id);
      if (seconds !== undefined) return { seconds, timing };
    }
    return {
      seconds: op === 'join' || instance === null ? 0 : estimate(op, blockOf(model, instance).type),
      timing: 'estimated',
    };
  };
}

const SHORTEST = 0.001;

/** How long each step really took, by step id. A failed one says nothing about how long success would take. */
function measuredDurations(model: Model): Record<string, number> {
  const { opentofu, pulumi } = model.recordings;
  const durations: Record<string, number> = {};
  // The finer clock is read last.
  for (const run of opentofu?.clock === 'exact' ? [pulumi, opentofu] : [opentofu, pulumi]) {
    if (run === undefined || run.clock === 'order') continue;
    for (const operation of run.operations) {
      if (operation.end === null || operation.failed) continue;
      const seconds = Math.round((operation.end - operation.start) * 1000) / 1000;
      durations[stepIdOf(model, operation)] = Math.max(seconds, SHORTEST);
    }
  }
  return durations;
}
