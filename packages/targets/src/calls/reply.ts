import type { CannedAnswer, Json, Observation, Step } from "@plumbline/contracts";
import type { TargetError } from "../errors.js";
import type { Launcher } from "../process/launcher.js";
import type { Workspace } from "../workspace/workspace.js";

/** What came back from one call. `output` is the answer as text. */
export type Reply = CannedAnswer &
  Partial<
    Pick<
      Observation,
      | "artifacts"
      | "cutByFilter"
      | "exactResponseBody"
      | "finish"
      | "outputLimit"
      | "structuredOutput"
    >
  > &
  Pick<Step, "toolCalls" | "context" | "reasoning" | "usage"> & {
    /** Why this is not the whole answer to what was sent. The long form observes it even so. */
    fault?: TargetError;
    /** Why a channel's text cannot be trusted, by its name: `stdout`, `artifact/<id>`, `output`. */
    unreadable?: Record<string, string>;
  };

/**
 * How an answer ends that a content filter stopped. The start of one is cut off, and would pass for
 * the whole. With no text it is a refusal, which a case may expect.
 */
export function filteredEnding(answer: string): Pick<Reply, "finish" | "cutByFilter"> {
  return answer.trim() ? { finish: "length", cutByFilter: true } : { finish: "refusal" };
}

/** Where a session's processes run. */
export type Site = {
  launcher: Launcher;
  workspace: Workspace;
  /** Lends another workspace, unmutated, for work that must leave no trace in this one. */
  withSpare<T>(use: (spare: Site) => Promise<T>): Promise<T>;
};

/** A value as it is written in an argument, a header or a URL. */
export function textOf(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** An array stands for its items. */
export function textsOf(value: Json): string[] {
  return Array.isArray(value) ? value.map(textOf) : [textOf(value)];
}
