import { listInWords } from '../base/words';
import type { Model } from '../model/model';
import { isBlank, type Notebook } from '../model/notebook';
import type { Details } from '../privacy/details';

/** What can truly be said of the secrets in an export. Only the original files tell which values are secret. */
export function secrecyInWords({ plan, recordings }: Model, holds: Details['holds'], notebook: Notebook): string {
  const hasNotes = !isBlank(notebook);
  if (!plan) {
    const quotesErrors = Object.values(recordings).some((log) =>
      log?.errors.some(({ text }: { text: string }) => text),
    );
    const unchecked = [...(quotesErrors ? ['error messages'] : []), ...(hasNotes ? ['notes'] : [])];
    return `With no plan, Planwalk cannot tell which values are sensitive. Read the ${listInWords(['resource names', ...unchecked])} before you share this.`;
  }
  const removed = `Values that ${plan.program ? 'Pulumi marks secret' : 'the plan marks sensitive'} are removed.`;
  if (plan.program)
    return `${removed} A copy of one elsewhere, as in an error or a note, is found only if the files were made with --show-secrets.`;
  return holds === 'clear' || !hasNotes
    ? removed
    : `${removed} Notes written since the plan was last open could not be checked against it: read them before you share this.`;
}
