import type { Divergence, Severity } from '../../src/core/api';
import type { Tone } from '../ui/Badge';

export const DIVERGENCE_HEADINGS: Record<Divergence['kind'], string> = {
  outcome: 'Different fate',
  order: 'Different order',
  possible: 'If a guess is wrong',
};

export const SEVERITY_TONES: Record<Severity, Tone> = { high: 'danger', medium: 'warning', low: 'neutral' };
