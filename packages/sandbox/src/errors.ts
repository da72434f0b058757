/** A command cannot be prepared for a sandbox. The message names the cause. */
export class SandboxError extends Error {
  override readonly name = "SandboxError";
}
