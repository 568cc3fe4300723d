/** Whether a key press is the page's to use as a shortcut, rather than a field's, a dialog's or the browser's. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  return !isTyping(event) && !(event.target instanceof Element && event.target.closest('dialog'));
}

export function isTyping({ target }: Event): boolean {
  const fields = 'textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])';
  return target instanceof Element && target.matches(fields);
}
