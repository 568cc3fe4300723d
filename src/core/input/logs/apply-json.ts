import type { LoggedOp } from '../../model/recordings';
import { fieldsOf, textOf, type Fields } from './fields';
import { Journal } from './journal';
import type { AnnouncedChange, ApplyLogDocument, LoggedRun } from './log';
import { quotedBlock } from './text-lines';

const OPS: readonly LoggedOp[] = ['create', 'update', 'delete', 'read'];
const ANNOUNCED: readonly AnnouncedChange['action'][] = [...OPS, 'replace'];

interface Stream {
  journal: Journal;
  announced: AnnouncedChange[];
  completed: boolean;
  countsChanges?: boolean;
  timed: boolean;
}

const newStream = (): Stream => ({ journal: new Journal(), announced: [], completed: false, timed: false });

/** One action can run for several resources at once. */
function readAction(journal: Journal, type: string, hook: Fields): void {
  const subject = textOf(fieldsOf(hook.action).addr);
  const trigger = textOf(fieldsOf(fieldsOf(hook.lifecycle).resource).addr);
  if (subject === undefined) return;
  if (type === 'action_start') journal.start({ subject, op: 'invoke', trigger }, trigger);
  else if (type === 'action_complete' || type === 'action_errored')
    journal.end({ subject, op: 'invoke', trigger }, { failed: type === 'action_errored', objectId: trigger });
}

function readHook(journal: Journal, type: string, hook: Fields): void {
  if (type.startsWith('action_')) return readAction(journal, type, hook);
  const subject = textOf(fieldsOf(hook.resource).addr);
  if (subject === undefined) return;
  if (type === 'provision_errored') {
    const create = journal.runningOperation(subject, 'create');
    if (create) create.tainted = true;
  }
  const op = OPS.find((known) => known === hook.action);
  if (op === undefined) return;
  if (type === 'apply_start') {
    journal.start({ subject, op, oldId: textOf(hook.id_value) });
  } else if (type === 'apply_complete' || type === 'apply_errored') {
    // With `on_failure = continue`, a create completes although its provisioner failed.
    if (type === 'apply_complete') delete journal.runningOperation(subject, op)?.tainted;
    const elapsed = typeof hook.elapsed_seconds === 'number' ? Math.min(Math.max(hook.elapsed_seconds, 0), 1e6) : 0;
    journal.end({ subject, op }, { failed: type === 'apply_errored', elapsed });
  }
}

function readEvent(stream: Stream, event: Fields): void {
  const stamp = Date.parse(textOf(event['@timestamp']) ?? '') / 1000;
  if (!Number.isNaN(stamp)) {
    stream.timed = true;
    stream.journal.tick(stamp);
  }
  const type = textOf(event.type) ?? '';
  if (type === 'planned_change') {
    const change = fieldsOf(event.change);
    const subject = textOf(fieldsOf(change.resource).addr);
    const action = ANNOUNCED.find((known) => known === change.action);
    if (subject && action) stream.announced.push({ subject, action });
  } else if (type === 'change_summary') {
    const { operation, add, change, remove } = fieldsOf(event.changes);
    stream.countsChanges = [add, change, remove].some(Boolean);
    if (operation === 'apply' || operation === 'destroy') stream.completed = true;
    // Planning reads data sources with the same events that the apply uses.
    else if (!stream.journal.changesAnything) stream.journal = new Journal();
  } else if (type === 'diagnostic') {
    const { severity, summary, detail, address, snippet } = fieldsOf(event.diagnostic);
    const text = [textOf(summary), textOf(detail)].filter(Boolean).join('\n');
    const block = quotedBlock(textOf(fieldsOf(snippet).context) ?? '');
    if (severity === 'error') stream.journal.errors.push({ subject: textOf(address) ?? null, block, text });
  } else {
    readHook(stream.journal, type, fieldsOf(event.hook));
  }
}

function finish({ journal, announced, completed, countsChanges, timed }: Stream): LoggedRun {
  // Errors are printed at the very end, so a failed step without one means that the log stops short.
  const status = journal.errors.length > 0 ? 'failed' : completed ? 'succeeded' : 'cut-off';
  const isConcise = completed && countsChanges && !journal.changesAnything;
  return { ...journal.finish(timed ? 'exact' : 'order', status, timed, announced), isConcise };
}

function toolOf(module: unknown): ApplyLogDocument['tool'] {
  return module === 'tofu.ui' ? 'OpenTofu' : module === 'terraform.ui' ? 'Terraform' : null;
}

/** Reads the events of `apply -json`. Null when they show no apply, as those of `plan -json` do. */
export function readApplyEvents(name: string, events: Fields[]): ApplyLogDocument | null {
  let stream = newStream();
  const streams = [stream];
  let tool: ApplyLogDocument['tool'] = null;
  for (const event of events) {
    if (typeof event['@module'] !== 'string') continue;
    tool ??= toolOf(event['@module']);
    if (event.type === 'version') streams.push((stream = newStream()));
    readEvent(stream, event);
  }
  const applies = streams.filter(({ journal, completed }) => completed || journal.changesAnything).map(finish);
  return applies.length > 0 ? { kind: 'apply-log', name, tool, applies } : null;
}
