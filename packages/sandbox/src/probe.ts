import { describeEnd, runProcess } from "@plumbline/io";
import { mountArguments, SYSTEM_PATHS } from "./mounts.js";

export const ISOLATION: readonly string[] = [
  "--unshare-all",
  "--cap-drop",
  "ALL",
  "--die-with-parent",
  "--new-session",
];

/** What bubblewrap says in a user namespace to which AppArmor gave no capabilities. */
const APPARMOR_DENIAL = /Failed RTM_NEWADDR|setting up uid map: Permission denied/;
const APPARMOR_FIX =
  "echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | " +
  "sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap";

export type ConfinementSupport =
  | { available: true }
  /** `fix` is a shell command, where one is known. */
  | { available: false; reason: string; fix?: string };

/** Whether this host can confine a target, found by starting an empty sandbox. */
export async function probeConfinement(env: NodeJS.ProcessEnv): Promise<ConfinementSupport> {
  if (process.platform !== "linux") return { available: false, reason: "it does not run Linux" };
  const result = await runProcess({
    command: "bwrap",
    args: [...ISOLATION, ...mountArguments({ readable: SYSTEM_PATHS }), "/bin/sh", "-c", ":"],
    env: { PATH: env.PATH },
    timeoutMs: 30_000,
  });
  if (result.status === "exited" && result.exitCode === 0) return { available: true };
  if (APPARMOR_DENIAL.test(result.stderr)) {
    const cause = "AppArmor restricts user namespaces, as it does from Ubuntu 24.04 on";
    return { available: false, reason: `${cause} (${result.stderr.trim()})`, fix: APPARMOR_FIX };
  }
  const reason =
    result.status === "not-started" && result.code === "ENOENT"
      ? "bubblewrap (bwrap) is not on PATH"
      : result.stderr.trim() || `bwrap ${describeEnd(result)}`;
  return { available: false, reason };
}
