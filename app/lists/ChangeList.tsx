import { useState, type ReactNode } from 'react';
import { useSession, useView } from '../session/hooks';
import { Checkbox, Choice } from '../ui/fields';
import { RowTree } from './RowTree';

type Grouping = 'causes' | 'resources';

const GROUPINGS: { value: Grouping; label: string }[] = [
  { value: 'causes', label: 'By cause' },
  { value: 'resources', label: 'By module' },
];

export function ChangeList({ hasPlan, empty }: { hasPlan: boolean; empty: string }): ReactNode {
  const { view } = useSession();
  const filters = useView((view) => view.filters);
  const showUnchanged = useView((view) => view.showUnchanged);
  const [list, setList] = useState<Grouping>(hasPlan ? 'causes' : 'resources');
  return (
    <>
      <div className="list-tools spread cluster">
        {hasPlan && <Choice label="Group the changes" options={GROUPINGS} value={list} onChange={setList} />}
        <Checkbox checked={showUnchanged} onChange={(checked) => view.set({ showUnchanged: checked })}>
          Unchanged
        </Checkbox>
      </div>
      <RowTree key={list} label="Changes" request={{ list, filters, showUnchanged }} empty={empty} />
    </>
  );
}
