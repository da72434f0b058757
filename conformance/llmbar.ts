import { type LoopbackJudge, loopbackJudge, pairShownIn } from "@plumbline/test-support";
import { referenceText } from "./reference.js";

/** An output's number, or null where the judge's completion could not be parsed. */
type Recorded = 1 | 2 | null;

export type LlmbarRow = {
  id: string;
  subset: string;
  instruction: string;
  output1: string;
  output2: string;
  human: 1 | 2;
  judges: Record<string, [original: Recorded, swapped: Recorded]>;
};

export function llmbarRows(subset = "all"): LlmbarRow[] {
  return referenceText("data/judge-labels/llmbar.jsonl")
    .trim()
    .split("\n")
    .map((line): LlmbarRow => JSON.parse(line))
    .filter((row) => subset === "all" || row.subset === subset);
}

/** The rows as a file of labelled pairs, in JSON Lines. */
export function labelledPairs(rows: readonly LlmbarRow[]): string {
  return rows
    .map(({ instruction: input, output1: first, output2: second, human: better }) =>
      JSON.stringify({ input, first, second, better }),
    )
    .join("\n");
}

const keyOf = (...texts: unknown[]): string =>
  JSON.stringify(texts.map((text) => String(text).trim()));

/**
 * A server on which each of LLMBar's judges is a model, such as `GPT-4/Vanilla`. It answers a pair
 * as that judge did in that order, and refuses a pair that was never recorded.
 */
export async function replayLlmbar(model: string): Promise<LoopbackJudge> {
  const recorded = new Map<string, { row: LlmbarRow; order: 0 | 1 }>();
  for (const row of llmbarRows()) {
    recorded.set(keyOf(row.instruction, row.output1, row.output2), { row, order: 0 });
    recorded.set(keyOf(row.instruction, row.output2, row.output1), { row, order: 1 });
  }
  const judge = await loopbackJudge((request) => {
    const { input, first, second } = pairShownIn(request);
    const asked = recorded.get(keyOf(input, first, second));
    const output = asked?.row.judges[request.model]?.[asked.order];
    if (asked === undefined || output === undefined)
      return Response.json({ error: { message: "This was never recorded." } }, { status: 400 });
    if (output === null) return "I cannot say.";
    return { note: "As recorded.", better: output === asked.order + 1 ? "first" : "second" };
  });
  return { ...judge, env: { ...judge.env, JUDGE_MODEL: model } };
}
