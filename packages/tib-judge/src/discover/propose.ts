import { type JudgeClient, type Question, readSchemaAnswer } from "@plumbline/judge-client";
import * as z from "zod";
import { UnansweredError } from "../asking/client.js";
import type { Definition } from "../blind/request.js";
import { MAX_CONDITIONS, PROPOSAL_PROMPT } from "./prompt.js";
import { type Contrast, type Pair, proposalMessage, REPAIR_CHARACTERS } from "./request.js";

export type Proposals = {
  /** Distinct, and at most ten. An `exclusion` may be empty. */
  conditions: Definition[];
  /** How many of each group's texts, from the start, the model read. */
  shown: Pair<number>;
  /** Proposals that were empty, repeated another, or came after the tenth. */
  dropped: number;
};

const MAX_DEFINITION_CHARACTERS = 1000;

/** One line of visible text, so that what is printed in a command is what was measured. */
const Sentence = z
  .string()
  .max(MAX_DEFINITION_CHARACTERS)
  .transform((text) =>
    text
      .toWellFormed()
      .replace(/[\s\p{Cc}\p{Bidi_Control}\u200b]+/gu, " ")
      .trim(),
  );

const Reply = z.object({
  conditions: z.array(z.object({ inclusion: Sentence, exclusion: Sentence.nullish() })),
});

/** What a service is held to. Strict schemas have no optional keys. */
const Form = z.object({
  conditions: z.array(z.object({ inclusion: z.string(), exclusion: z.string() })),
});

/**
 * Asks a model which conditions may differ between two groups. These are guesses: measure them on
 * texts that it was not shown. Throws `UnansweredError` if it gives no usable answer.
 *
 * @example
 * const groups = [{ name: "Basic", texts: basic }, { name: "Pro", texts: pro }] as const;
 * const { conditions } = await proposeConditions(client, { column: "plan", groups });
 */
export async function proposeConditions(
  client: JudgeClient,
  contrast: Contrast,
  signal?: AbortSignal,
): Promise<Proposals> {
  const answer = await client.ask({ ...proposalQuestion(contrast), signal });
  if (answer.status !== "answered") throw new UnansweredError("Proposing conditions", answer);
  return answer.value;
}

function proposalQuestion(contrast: Contrast): Question<Proposals> {
  const { user, shown } = proposalMessage(contrast);
  const schema = Reply.transform(({ conditions }): Proposals => {
    const kept = distinct(conditions).slice(0, MAX_CONDITIONS);
    return { conditions: kept, shown, dropped: conditions.length - kept.length };
  });
  const material = contrast.groups.flatMap(({ texts }, at) => texts.slice(0, shown[at])).join("\n");
  return {
    system: PROPOSAL_PROMPT,
    user,
    constraint: Form,
    read: (reply) => readSchemaAnswer(reply, schema, material),
    repair: ({ problem }) => ({ system: PROPOSAL_PROMPT + repairNote(problem), user }),
  };
}

function repairNote(problem: string): string {
  const note = `\n\n# Correction\nYour last reply could not be used. Send the whole JSON object in the required form. The problem was: ${problem}`;
  return note.slice(0, REPAIR_CHARACTERS).toWellFormed();
}

/** Two proposals are one when their inclusions differ only in case, spacing or a sentence's marks. */
function distinct(proposed: z.infer<typeof Reply>["conditions"]): Definition[] {
  const byWording = new Map<string, Definition>();
  for (const { inclusion, exclusion } of proposed) {
    const wording = inclusion
      .toLowerCase()
      .replace(/[.,;:!?]+(?= |$)|["'“”‘’]/g, "")
      .trim();
    if (!/[\p{L}\p{N}]/u.test(wording) || byWording.has(wording)) continue;
    byWording.set(wording, { inclusion, exclusion: exclusion ?? "" });
  }
  return [...byWording.values()];
}
