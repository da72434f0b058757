import type * as z from "zod";

/** What the built-in judge is sent. `data` ends the user's message. */
export type JudgePrompt = {
  system: string;
  data: string;
  /** What a service that can do so holds the reply to. */
  constraint: z.ZodType;
};

/** Joins the sentences that apply, and leaves out a paragraph that has none. */
export function paragraphs(...all: (string | false)[][]): string {
  return all
    .map((sentences) => sentences.filter(Boolean).join(" "))
    .filter(Boolean)
    .join("\n\n");
}
