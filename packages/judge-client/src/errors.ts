/** The settings name no usable judge. Nothing was sent. */
export class JudgeConfigError extends Error {
  override readonly name = "JudgeConfigError";
  readonly problems: readonly string[];

  constructor(problems: readonly string[]) {
    super(problems.join("\n"));
    this.problems = problems;
  }
}

export type FatalKind = "bad-key" | "no-credit" | "bad-setting" | "store-unwritable";

/** No request can succeed, or no answer could be kept, so every waiting ask rejects with this. */
export class JudgeFatalError extends Error {
  override readonly name = "JudgeFatalError";
  readonly kind: FatalKind;

  constructor(kind: FatalKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}
