/** The request cannot be met as it stands: no such run, an unknown case, a changed project. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
