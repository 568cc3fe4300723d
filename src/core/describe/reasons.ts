/** Puts an engine's reasons into words. */
import { at, unique } from '../base/collections';
import { listInWords } from '../base/words';
import type { Decision, Reason, Source } from '../engines/decision';
import {
  argumentEditOf,
  blockOf,
  titleOf,
  plannedArgument,
  plannedOf,
  propertyOf,
  speaksPulumi,
} from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';
import { localName, sourceName, termsOf } from './wording';

const REMOVALS: Record<string, string> = {
  delete_because_count_index: 'its index is beyond the new count',
  delete_because_each_key: 'its key has left for_each',
  delete_because_no_module: 'its module instance has left the configuration',
  delete_because_wrong_repetition: 'its block now repeats in another way',
  delete_because_no_move_target: 'it was moved to an address that nothing declares',
  delete_because_enabled_false: 'it is no longer enabled',
};

/** One clause about the instance, which it calls "it". */
export function reasonInWords(model: Model, world: readonly Decision[], id: InstanceId, reason: Reason): string {
  const { action } = at(world, id);
  switch (reason.kind) {
    case 'new':
      return `it is new in the ${speaksPulumi(model) ? 'program' : 'configuration'}`;
    case 'vanished':
      return 'it was deleted outside the configuration';
    case 'removed':
      if (model.plan?.mode === 'destroy') return 'this plan destroys everything';
      return (
        REMOVALS[plannedOf(model, id).actionReason ?? ''] ??
        `it has left the ${speaksPulumi(model) ? 'program' : 'configuration'}`
      );
    case 'deposed':
      return model.plan?.program ? 'an earlier run left it to be deleted' : 'it is deposed';
    case 'tainted':
      return 'it is tainted';
    case 'pending-replacement':
      return 'an earlier run destroyed it, and did not create it again';
    case 'unfinished':
      return 'an earlier run created it with errors';
    case 'requested':
      return 'its replacement was requested';
    case 'provider-says':
      return 'the plan changes it, and no argument shows why';
    case 'trigger-edited':
      return speaksPulumi(model) ? 'its replacementTrigger changed' : 'its replace_triggered_by list was edited';
    case 'edited':
    case 'drift': {
      const what =
        reason.kind === 'drift'
          ? `${propertyOf(model, id, reason.argument)} drifted and is changed back`
          : (blockInWords(model, id, reason.argument) ??
            `${propertyOf(model, id, reason.argument)} ${editInWords(model, id, reason.argument)}`);
      return `${what}${reason.forces ? ', which forces replacement' : ''}`;
    }
    case 'reads': {
      const effect =
        reason.how === 'same'
          ? ''
          : reason.forces
            ? ', and that forces replacement'
            : action === 'read'
              ? ', so the read is deferred'
              : '';
      return `${propertyOf(model, id, reason.argument)} reads ${readInWords(model, id, reason)}${effect}`;
    }
    case 'trigger':
      return triggerInWords(model, world, id, reason);
    case 'deferred':
      return deferralInWords(model, id, reason);
    case 'condemned':
    case 'marked':
      return condemnationInWords(model, id, reason);
    case 'invoked':
      return 'the plan was made with -invoke';
    case 'action-trigger':
      return `${titleOf(model, reason.source)} triggers it`;
    case 'replace-with':
      return `it reads ${sourceName(model, reason, id)}, which makes it replaceWith that resource`;
  }
}

const BLOCK_CHANGES = { added: 'gains a block', removed: 'loses a block', exchanged: 'gains and loses blocks' };

function blockInWords(model: Model, id: InstanceId, path: string): string | undefined {
  const block = argumentEditOf(model, id, path)?.block;
  return (
    block && `${propertyOf(model, id, path.split('.').slice(0, block.depth).join('.'))} ${BLOCK_CHANGES[block.change]}`
  );
}

function editInWords(model: Model, id: InstanceId, path: string): string {
  const edit = argumentEditOf(model, id, path);
  if (plannedArgument(model, id, path) === 'unknown') {
    if (!edit?.rewritten) return `is ${termsOf(model).unknown}`;
    if (edit.guessed) return 'probably changed';
  }
  // Of many inputs, nothing tells which one was edited.
  const inputs = edit?.inputs?.map((input) => input.replace(/^(module\.[^.]+\.)+(?=local\.)/, '')) ?? [];
  return inputs.length > 0 && inputs.length < 3 ? `changed (set from ${listInWords(inputs)})` : 'changed';
}

function readInWords(model: Model, id: InstanceId, reason: Source & { how: 'changed' | 'unknown' | 'same' }): string {
  const via = (reason.origin?.via ?? []).map((block) => at(model.blocks, block));
  const names = unique(via.map(({ kind, name }) => `${kind === 'variable' ? 'var' : kind}.${name}`)).slice(0, 2);
  const route = `${names.length ? ` through ${listInWords(names)}` : ''}${reason.origin?.inferred ? ' (inferred)' : ''}`;

  const fares = {
    changed: 'changes',
    unknown: `is ${termsOf(model).unknown}`,
    same: 'keeps its value',
  }[reason.how];
  return `${sourceName(model, reason, id)}${route}, which ${fares}`;
}

function triggerInWords(
  model: Model,
  world: readonly Decision[],
  id: InstanceId,
  reason: Extract<Reason, { kind: 'trigger' }>,
): string {
  if (reason.how === 'same' && at(world, reason.source).action === 'create')
    return `replace_triggered_by names ${sourceName(model, reason, id)}, which is only created; it fires on an update or a replacement`;
  if (speaksPulumi(model) && reason.attribute === null)
    return `replaceWith names ${localName(model, reason.source)}, which changes`;
  return `${speaksPulumi(model) ? 'replacementTrigger reads' : 'replace_triggered_by names'} ${readInWords(model, id, reason)}`;
}

function deferralInWords(model: Model, id: InstanceId, reason: Source): string {
  const { module } = blockOf(model, id);
  const call = model.blocks[reason.origin?.via?.[0] ?? -1];
  const isEnclosing =
    call?.kind === 'module' && module !== null && `${at(model.blocks, module).address}.`.startsWith(`${call.address}.`);
  const pending = titleOf(model, reason.source);
  if (isEnclosing) return `${call.address} has a depends_on that covers ${pending}, so the read is deferred`;
  return `it depends on ${pending}, which has a pending change, so the read is deferred`;
}

function condemnationInWords(model: Model, id: InstanceId, reason: Extract<Reason, { root: InstanceId }>): string {
  const read = `${propertyOf(model, id, reason.argument)} forces replacement and reads ${sourceName(model, reason, id)}`;
  if (reason.kind === 'marked') return `${read}, so under this proposal it is replaced too`;
  return `${read}, so it is destroyed along with ${localName(model, reason.root)}, whatever the value`;
}
