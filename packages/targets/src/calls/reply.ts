import type { CannedAnswer, Observation, Step } from "@plumbline/contracts";
import type { TargetError } from "../errors.js";

/**
 * What came back from one call. `output` is the answer as text. `durationMs` leaves out our own
 * waiting, and without it the whole call is timed.
 */
export type Reply = CannedAnswer &
  Partial<
    Pick<
      Observation,
      | "artifacts"
      | "cutByFilter"
      | "exactResponseBody"
      | "lacksAnswer"
      | "outputLimit"
      | "roundLimit"
      | "structuredOutput"
    >
  > &
  Pick<Step, "reasoning"> & {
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
