import type { Observation } from "@plumbline/contracts";

type Cause = Pick<Observation, "outputLimit" | "cutByFilter">;

const ENDING_CHARS = 80;

/** Names the limit that cut an answer off and how to raise it, and quotes the answer's end. */
export function explainCutOff({ output = "", ...cause }: Pick<Observation, "output"> & Cause): {
  expected: string;
  actual: string;
} {
  const ending = output.slice(-ENDING_CHARS).replace(/^[\udc00-\udfff]/, "");
  const shown = JSON.stringify(ending === output ? output : `…${ending}`);
  const place = output === "" ? "before any answer text" : `after ${shown}`;
  return {
    expected: "a complete answer",
    actual: `one cut off ${place}, by ${describeCause(cause)}`,
  };
}

function describeCause({ outputLimit, cutByFilter }: Cause): string {
  if (cutByFilter) return "the service's content filter";
  return outputLimit === undefined
    ? "the service's own output limit or context size; raise that, or ask for more (maxOutputTokens for a prompt, max_tokens in a request)"
    : `the limit of ${outputLimit} tokens; raise maxOutputTokens under target.model`;
}
