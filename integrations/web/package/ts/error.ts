/**
 * The Rust library's words for a setting, as they are here.
 * @internal
 */
export function translated(message: string): string {
  return message
    .replace(/, or follow encode_in_pass.*/, "")
    .replace("submit it and poll the device,", "submit it and read a step, or")
    .replace(/(Config::)?token_text|the tokens' text/g, "the option tokenizer")
    .replace(/Config::(\w+)/g, (_, name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()))
    .replace("the feature grammar", "the entry tokdraw/grammar");
}

/** Every error of this package. Its message names the cause, and the sampler is as it was. */
export class TokdrawError extends Error {
  override name: string = "TokdrawError";

  constructor(
    /** Its kind, such as `Invalid`, `Limit`, `Unsupported`, `Full`, `Busy` or `DeviceLost`. */
    readonly code: string,
    message: string,
  ) {
    super(translated(message));
  }
}
