import { escapeTerminal } from '../core/api';

/** One line on standard error. */
export function tell(message: string): void {
  process.stderr.write(`planwalk: ${escapeTerminal(message)}\n`);
}
