import type { CannedAnswer, Json, Observation } from "@plumbline/contracts";
import type { Launcher } from "../process/launcher.js";
import type { TargetUsage } from "../types.js";
import type { Workspace } from "../workspace/workspace.js";

/** What came back from one call. `output` is the answer as text. */
export type Reply = CannedAnswer &
  Partial<Pick<Observation, "artifacts" | "finish" | "outputLimit">> & { usage?: TargetUsage };

/** Where a session's processes run. */
export type Site = { launcher: Launcher; workspace: Workspace };

/** A value as it is written in an argument, a header or a URL. */
export function textOf(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** An array stands for its items. */
export function textsOf(value: Json): string[] {
  return Array.isArray(value) ? value.map(textOf) : [textOf(value)];
}
