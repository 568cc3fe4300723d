/** Where the workspace leads to the diffs, the earlier plan and the other stacks. */
import type { ReactNode } from 'react';
import { listInWords, plural, type ChangeKind } from '../../src/core/api';
import { useQuery, useReview, useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { ChangesDialog } from './ChangesDialog';
import { Comparison } from './Comparison';
import { StackList } from './StackList';
import './review.css';

export function Review(): ReactNode {
  const { review } = useSession();
  const { dialog, earlier, stacks } = useReview();
  const close = (): void => review.set({ dialog: null });
  return (
    <>
      {earlier && <Comparison {...earlier} />}
      {dialog === 'changes' && <ChangesDialog onClose={close} />}
      {dialog === 'stacks' && stacks && (
        <StackList
          rows={stacks.rows}
          current={stacks.planName}
          onChoose={(name) => review.openStack(name)}
          onClose={close}
        />
      )}
    </>
  );
}

export function ReviewButtons(): ReactNode {
  const { review } = useSession();
  const stacks = useReview((state) => state.stacks);
  return (
    <>
      {stacks && (
        <Button variant="quiet" aria-haspopup="dialog" onClick={() => review.set({ dialog: 'stacks' })}>
          {plural(stacks.rows.length, 'stack')}
        </Button>
      )}
      <Button variant="quiet" aria-haspopup="dialog" onClick={() => review.set({ dialog: 'changes', search: '' })}>
        Diffs
      </Button>
    </>
  );
}

const NOUNS: Partial<Record<ChangeKind, string>> = { drift: 'drifted resource', invoke: 'action' };

/** The outputs, drift, imports, moves and actions that a list of resources would leave unmentioned. */
export function ChangesBesideSteps({ search = '' }: { search?: string }): ReactNode {
  const { review } = useSession();
  const counts = useQuery('countChangesBesideSteps', search);
  if (!counts?.length) return null;
  return (
    <p className="review-link">
      <Button variant="link" aria-haspopup="dialog" onClick={() => review.set({ dialog: 'changes', search })}>
        See {listInWords(counts.map(([kind, count]) => plural(count, NOUNS[kind] ?? kind)))}
      </Button>
    </p>
  );
}
