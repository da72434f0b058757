export { type ConfinementSupport, probeConfinement } from "@plumbline/sandbox";
export { withEnding } from "./calls/http-answer.js";
export {
  ConfinementError,
  TargetError,
  UncommittedChangesError,
  WorkspaceError,
} from "./errors.js";
export { redactorFor } from "./find-secrets.js";
export { showsRedaction, withStandInPaths } from "./scrub.js";
export { openTestbed } from "./testbed.js";
export type * from "./types.js";
