/** Every error of this package. Its message names the cause, and the sampler is as it was. */
export class TokdrawError extends Error {
  override name: string = "TokdrawError";

  constructor(
    /** Its kind, such as `Invalid`, `Limit`, `Unsupported`, `Full`, `Busy` or `DeviceLost`. */
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
