import stripAnsi from 'strip-ansi';

/** Buildkite hides its timestamps in an escape sequence of its own. */
// oxlint-disable-next-line no-control-regex
const BUILDKITE_STAMP = /\u001b_bk;t=(\d{13})\u0007/g;

export function plainLines(text: string): string[] {
  const stamped = text.replace(BUILDKITE_STAMP, (_, time: string) => `${new Date(Number(time)).toISOString()} `);
  return stripAnsi(stamped).split(/\r{0,2}\n|\r/);
}
