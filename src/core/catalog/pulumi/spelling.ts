export function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^\w-]+/g, '_')
    .toLowerCase();
}

/** What both spellings of a name share: camel case does not show where digits and initials part. */
export function squash(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}
