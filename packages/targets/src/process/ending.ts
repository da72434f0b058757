import { constants } from "node:os";
import { describeEnd, type ProcessEnd } from "@plumbline/io";
import { type Retry, TargetError } from "../errors.js";

/** These come from outside: a person, a CI runner or the out-of-memory killer. */
const STOP_SIGNALS: readonly string[] = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGKILL", "SIGTERM"];

/** The exit code to record, with a crash by signal n as -n. `undefined`: the end is no behaviour. */
export function observedExitCode(end: ProcessEnd): number | undefined {
  if (end.status === "exited") return end.exitCode;
  if (end.status !== "signalled" || STOP_SIGNALS.includes(end.signal)) return undefined;
  return -constants.signals[end.signal];
}

export function couldNotRun(subject: string, end: ProcessEnd, stderr: string): TargetError {
  // Output that was cut could end in half a secret, which redaction would miss.
  return failure(`${subject} ${describeEnd(end)}`, end.status === "overflowed" ? "" : stderr);
}

export function failure(message: string, stderr: string, retry?: Retry): TargetError {
  return new TargetError(stderr.trim() ? `${message}:\n${stderr.trim()}` : message, retry);
}
