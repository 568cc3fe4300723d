import {
  at,
  audit,
  auditSettings,
  exposuresOf,
  perObject,
  withoutExperiments,
  type Audit,
  type BlockId,
  type Exposure,
  type InstanceId,
  type Investigation,
  type Progress,
  type Settings,
} from '../../src/core/api';
import type { Filters } from '../session/view';
import { matchesFilters } from '../worker/filter';
import { blockRefOf, byBlock, presentInstances, type ResourceRef } from '../worker/resources';
import type { WorkerState } from '../worker/state';
import { Jobs, mapTurn, type Turn } from '../worker/turns';
import { exposureView, reportOf, type AuditReport, type ExposureView } from './report';

const jobsOf = perObject(({ model }: Investigation) => ({
  audits: new Jobs<Progress, Audit>(),
  exposures: new Jobs<Progress, Exposure[]>(),
  // A copy has stages of its own, so the trials do not push what is on the screen out of theirs.
  probed: { ...model },
}));

function keyOf(settings: Settings, question: boolean | BlockId): string {
  return JSON.stringify([auditSettings(settings), question]);
}

export interface AuditedBlock {
  block: BlockId;
  resource: ResourceRef;
}

export const auditQueries = {
  auditTurn(
    { investigation, analysis: { settings } }: WorkerState,
    triesAllFixes: boolean,
  ): Turn<Progress, AuditReport> {
    const { audits } = jobsOf(investigation);
    const turn = audits.takeTurn(keyOf(settings, triesAllFixes), () =>
      audit(investigation.model, settings, { triesAllFixes }),
    );
    return mapTurn(turn, (result) => reportOf(result, audits.resultOf(keyOf(withoutExperiments(settings), false))));
  },

  exposureTurn({ investigation, analysis }: WorkerState, block: BlockId): Turn<Progress, ExposureView> {
    const { exposures, probed } = jobsOf(investigation);
    const turn = exposures.takeTurn(keyOf(analysis.settings, block), () =>
      exposuresOf(probed, auditSettings(analysis.settings), [block]),
    );
    return mapTurn(turn, (result) => exposureView(analysis.model, at(result, 0)));
  },

  blocksPassing({ analysis }: WorkerState, filters: Filters | null): Set<BlockId> | null {
    const passing = filters && presentInstances(analysis).filter(matchesFilters(analysis, filters));
    return passing && new Set(passing.map((id) => at(analysis.model.instances, id).block));
  },

  auditedBlocks: ({ analysis: { model } }: WorkerState, instances: InstanceId[]): AuditedBlock[] =>
    byBlock(model, instances).map((members) => ({
      block: at(model.instances, at(members, 0)).block,
      resource: blockRefOf(model, members),
    })),
};
