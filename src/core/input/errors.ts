/** Input that cannot be used. `message` names the file, the cause and the remedy. */
export class InputError extends Error {
  override name = 'InputError';
  readonly file: string;
  /** Continues a sentence that begins with the file's name: "is empty". */
  override readonly cause: string;
  /** One or more whole sentences. Commands are in backticks. */
  readonly remedy: string;
  /** The file is sound, but of no kind that Planwalk reads. */
  isForeign?: true;

  constructor(file: string, cause: string, remedy: string) {
    super(`${file} ${cause}. ${remedy}`);
    this.file = file;
    this.cause = cause;
    this.remedy = remedy;
  }
}

/** Planwalk shows one plan at a time, so the reader has to pick one of `names`. */
export class SeveralPlansError extends InputError {
  override name = 'SeveralPlansError';
  readonly names: string[];

  constructor(names: string[]) {
    super(
      names[0] ?? '',
      `is one of ${names.length} plans that were given (${names.join(', ')})`,
      'Planwalk opens one plan at a time: choose one.',
    );
    this.names = names;
  }
}

export const MAKE_PLAN_JSON = 'Run `tofu plan -out=tfplan`, then `tofu show -json tfplan > plan.json`, and open that.';
