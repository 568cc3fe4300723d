import {
  analyze,
  encodeSaved,
  maskNotebook,
  postmortem,
  redact,
  secrecyInWords,
  withoutValues,
  type Notebook,
  type SavedWork,
} from '../../src/core/api';
import type { WorkerState } from '../worker/state';

/** What there is to put in an export. */
export interface ExportContents {
  resources: number;
  hasValues: boolean;
  hasSources: boolean;
  errors: number;
  secrecy: string;
}

export const exportQueries = {
  exportContents({ investigation: { model, details } }: WorkerState, notebook: Notebook): ExportContents {
    const { opentofu, pulumi, preview } = model.recordings;
    return {
      resources: model.instances.length,
      hasValues: model.plan !== null && details.holds !== 'none',
      hasSources: model.blocks.some(({ instances: [first] }) => first !== undefined && details.sourceOf(first, true)),
      errors: [opentofu, pulumi, preview].flatMap((log) => log?.errors ?? []).filter(({ text }) => text).length,
      secrecy: secrecyInWords(model, details.holds, notebook),
    };
  },

  /** The data element of an export. */
  async exportedData(
    { investigation }: WorkerState,
    { work, dropValues }: { work: SavedWork; dropValues: boolean },
  ): Promise<string> {
    return encodeSaved(await redact(investigation, work, { dropValues }));
  },

  postmortemDraft({ investigation, analysis }: WorkerState, args: { notebook: Notebook; dropValues: boolean }): string {
    const shown = args.dropValues ? analyze(withoutValues(investigation.model), analysis.settings) : analysis;
    return postmortem(shown, maskNotebook(args.notebook, investigation.masker.maskProse), investigation.details.holds);
  },
};
