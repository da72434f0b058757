import { formatList } from "@plumbline/display";
import { SandboxError } from "@plumbline/sandbox";

const SHOWN_CHANGES = 5;

/** How often to try in all, and how long the target asked to be left alone. */
export type Retry = { attempts: number; afterMs?: number };

export const NO_RETRY: Retry = { attempts: 1 };

/** The target could not run, which says nothing about its behaviour. */
export class TargetError extends Error {
  override readonly name = "TargetError";
  /** Left out, it is worth the usual attempts. */
  readonly retry: Retry | undefined;

  constructor(message: string, retry?: Retry) {
    super(message);
    this.retry = retry;
  }
}

/** For `catch`: what keeps a sandbox from being prepared keeps the target from running. */
export function asTargetError(error: unknown): never {
  throw error instanceof SandboxError ? new TargetError(error.message) : error;
}

/** The project cannot be copied into a workspace. Another attempt would not help. */
export class WorkspaceError extends Error {
  override readonly name = "WorkspaceError";
}

/** The evaluation asks for confinement, and this host cannot give it. */
export class ConfinementError extends Error {
  override readonly name = "ConfinementError";

  constructor(reason: string, fix?: string) {
    const remedy = fix
      ? `\`${fix}\``
      : "on Linux with bubblewrap installed and user namespaces allowed";
    super(
      `this host cannot confine the target: ${reason}. Run ${remedy}, or set \`confinement\` to ` +
        "false in the evaluation to run the target with your own access to files and the network",
    );
  }
}

/** A `git` workspace would test something other than what the user sees. */
export class UncommittedChangesError extends Error {
  override readonly name = "UncommittedChangesError";

  constructor(paths: readonly string[]) {
    super(
      `the project has uncommitted changes (${formatList(paths, SHOWN_CHANGES)}); ` +
        "pass --from-working-tree to test them, or --from-head to test the last commit",
    );
  }
}

export type DeniedPart =
  | "interface"
  | "executable"
  | "subcommand"
  | "environment-key"
  | "tool"
  | "scheme"
  | "host"
  | "port"
  | "address"
  | "method";

/** The evaluation does not allow a call. Callers see it as an outcome or an `InputError`. */
export class Denial extends Error {
  override readonly name = "Denial";

  constructor(part: DeniedPart | "unparseable", detail: string) {
    super(
      `${part === "unparseable" ? "address-unparseable" : `${part}-not-authorized`}: ${detail}`,
    );
  }
}
