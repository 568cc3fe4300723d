import type { Divergence } from '../../src/core/analysis/analysis';
import type { Severity } from '../../src/core/analysis/findings/finding';
import type { Tone } from '../ui/Badge';

export const DIVERGENCE_HEADINGS: Record<Divergence['kind'], string> = {
  outcome: 'Different fate',
  order: 'Different order',
  possible: 'If a guess is wrong',
};

export const SEVERITY_TONES: Record<Severity, Tone> = { high: 'danger', medium: 'warning', low: 'neutral' };
