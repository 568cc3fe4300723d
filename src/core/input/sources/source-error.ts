/** Costs the one file. The message continues a sentence that begins with the file's name. */
export class SourceError extends Error {
  constructor(
    message: string,
    readonly line = 1,
  ) {
    super(message);
  }
}
