/** `crypto.randomUUID` is missing on a site served over plain HTTP. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}
