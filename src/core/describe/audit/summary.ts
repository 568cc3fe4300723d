import type { AuditFixResult } from '../../analysis/audit/fixes';
import { listInWords, plural } from '../../base/words';
import { blockTitle, titleOf } from '../../model/lookup';
import type { Model } from '../../model/model';
import type { Settings } from '../../model/settings';
import { describeEdits, type Fix } from '../fixes';
import { subjectsInWords } from '../nouns';
import { someOf } from '../wording';
import type { Audit } from './audit';
import type { AuditRow } from './rows';

export interface AuditFix extends Fix, Pick<AuditFixResult, 'removes' | 'blocks'> {
  /** "Removes 3 hazards, from replacing a or b." */
  gain: string;
}

export function auditHeadline(model: Model, rows: AuditRow[], { only }: Settings): Audit['headline'] {
  const having = (...harms: AuditRow['harms']): number =>
    rows.filter((row) => row.harms.some((harm) => harms.includes(harm))).length;
  const counts: [number, string, string][] = [
    [having('data'), 'destroys data elsewhere', 'destroy data elsewhere'],
    [having('failure'), 'fails the apply', 'fail the apply'],
    [having('missing'), 'leaves something missing', 'leave something missing'],
    [having('risk'), 'carries another risk', 'carry another risk'],
    [having('difference'), 'differs between the engines', 'differ between the engines'],
  ];
  const told = counts.flatMap(([count, one, several]) => (count ? plural(count, one, several) : []));
  const [worst] = rows;
  if (!worst)
    return {
      sentence: 'Nothing is left to replace once this plan is applied.',
      totals: '',
      severity: 'none',
      basis: 'known',
    };
  const tried = `${plural(rows.length, 'block was', 'blocks were')} each tried as a replacement`;
  if (worst.harms.length === 0)
    return {
      sentence: `No replacement was found to destroy other data or fail the apply${only ? '' : ', or to differ between the engines'}.`,
      totals: `${tried}.`,
      severity: 'none',
      basis: rows.some(({ basis }) => basis === 'assumed') || limitsOf(model).length > 0 ? 'assumed' : 'known',
    };
  return {
    sentence: `If ${titleOf(model, worst.tried)} is replaced: ${worst.sentence}`,
    totals: `${tried}: ${listInWords(told)}.`,
    severity: worst.severity,
    basis: worst.basis,
  };
}

export function describeAuditFix(model: Model, { edits, removes, blocks, replaces }: AuditFixResult): AuditFix {
  const cost = replaces.length ? [`Applying it replaces ${subjectsInWords(model, replaces)}.`] : [];
  const addresses = blocks.map((block) => blockTitle(model, block));
  return {
    ...describeEdits(model, edits, cost),
    removes,
    blocks,
    gain: `Removes ${plural(removes, 'hazard')}, from replacing ${someOf(addresses, 'or')}.`,
  };
}

export function limitsOf({ plan, blocks, pulumiState }: Model): string[] {
  if (plan?.program)
    return pulumiState.exported ? [] : ['A preview may leave out unchanged resources. Add `pulumi stack export`.'];
  const isFromJson = blocks.some(({ kind, definedBy }) => kind === 'resource' && definedBy === 'plan');
  return [
    ...(plan?.errored ? ['Planning failed, so part of the configuration may be missing.'] : []),
    ...(plan?.targeted ? ['This plan covers only part of the configuration.'] : []),
    ...(plan?.hasConfiguration
      ? []
      : ['This plan has no configuration, so most references are missing. Add the binary plan.']),
    ...(isFromJson
      ? ['Plan JSON leaves out locals, dynamic blocks and lifecycle, so hazards may be missed. Add the binary plan.']
      : []),
  ];
}
