const TOKENS = {
  font: '--font',
  canvas: '--canvas',
  surface: '--surface',
  sunken: '--sunken',
  line: '--line',
  lineStrong: '--line-strong',
  text: '--text',
  muted: '--muted',
  select: '--select',
  difference: '--difference',
  differenceWash: '--difference-wash',
  create: '--create',
  delete: '--delete',
  update: '--update',
  read: '--read',
  warningWash: '--warning-wash',
  dangerWash: '--danger-wash',
};

export type Theme = Record<keyof typeof TOKENS, string>;

export function readTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(
    Object.entries(TOKENS).map(([name, token]) => [name, style.getPropertyValue(token).trim()]),
  ) as Theme;
}

/** Returns the way to stop watching. */
export function watchTheme(onChange: () => void): () => void {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  dark.addEventListener('change', onChange);
  return () => dark.removeEventListener('change', onChange);
}
