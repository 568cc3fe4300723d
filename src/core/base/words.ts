/** "1 volume", "2,000 volumes". */
export function plural(count: number, word: string, pluralWord = `${word}s`): string {
  // toLocaleString would load ICU, which costs a small run a tenth of its time.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? word : pluralWord}`;
}

/** "a, b and c". */
export function listInWords(items: readonly string[], joiner = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${joiner} ${items.at(-1)}`;
}

/** "0.4 s", "45 s", "2 min 5 s", "1 h 10 min". */
export function formatSeconds(seconds: number): string {
  if (seconds < 9.95) return `${Number(seconds.toFixed(1))} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return twoUnits(whole, 'min', 's');
  return twoUnits(Math.round(whole / 60), 'h', 'min');
}

/** An estimate, rounded to what it can claim: "under a minute", "about 3 minutes". */
export function roughly(seconds: number): string {
  if (seconds < 50) return 'under a minute';
  const minutes = seconds / 60;
  if (minutes >= 80) return `about ${plural(Math.round(minutes / 60), 'hour')}`;
  return `about ${plural(minutes < 12 ? Math.round(minutes) : Math.round(minutes / 5) * 5, 'minute')}`;
}

function twoUnits(count: number, large: string, small: string): string {
  return `${Math.floor(count / 60)} ${large}${count % 60 ? ` ${count % 60} ${small}` : ''}`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "link.target_id" as "link.targetId". */
export function camelCase(path: string): string {
  return path.replace(/_([a-z\d])/g, (_, first: string) => first.toUpperCase());
}
