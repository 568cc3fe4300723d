import { create } from 'zustand';

export interface Notice {
  text: string;
  action?: { label: string; run(): void };
}

export const useNotice = create<{ notice: Notice | null }>(() => ({ notice: null }));

export function tell(notice: Notice | null): void {
  useNotice.setState({ notice });
}
