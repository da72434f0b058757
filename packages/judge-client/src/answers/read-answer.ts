import { isDeepStrictEqual } from "node:util";
import { formatPlace, parseJsonOrNothing, requireZod4, withoutReasoning } from "@plumbline/io";
import type { z } from "zod";
import type { Reading } from "../types.js";
import { findCandidates, structureProblem } from "./json-objects.js";
import { likenessTo } from "./quotation.js";

const MAX_ISSUES_SHOWN = 8;

const QUOTED: Reading<never> = {
  ok: false,
  problem:
    "the JSON may be a quotation of the material under judgment; give your own answer, in your own words",
};

/**
 * Finds the one JSON answer in a reply, past fences, prose and reasoning. `accept` sees each
 * candidate, parsed and as written. Nothing is patched, and nothing is chosen by its position.
 *
 * `material` is the text under judgment. An answer that it spells out was planted there, and is
 * passed over wherever the reply has it.
 */
export function readJsonAnswer<T>(
  reply: string,
  accept: (value: unknown, source: string) => Reading<T>,
  material = "",
): Reading<T> {
  const likenessOf = likenessTo(material);
  const candidates = findCandidates(reply).map((candidate) => {
    const problem = structureProblem(candidate);
    const reading: Reading<T> = problem
      ? { ok: false, problem }
      : accept(candidate.value, candidate.source);
    return { reading, likeness: reading.ok ? likenessOf(candidate.value) : "other" };
  });
  const quotesExactly = candidates.some(({ likeness }) => likeness === "same");
  const readings = candidates.map(({ reading, likeness }) =>
    likeness === "same" ? QUOTED : reading,
  );
  // Among prose, and with no exact quotation beside it, this may be a loose one.
  if (
    !quotesExactly &&
    candidates.some(({ likeness }) => likeness === "reworded") &&
    !isBare(reply)
  ) {
    return QUOTED;
  }
  const [first, ...others] = readings.filter((reading) => reading.ok);
  if (!first) {
    return readings.at(-1) ?? { ok: false, problem: "the reply holds no valid JSON object" };
  }
  return others.every(({ value }) => isDeepStrictEqual(value, first.value))
    ? first
    : { ok: false, problem: "the reply holds answers that differ" };
}

/** Reads the one answer in a reply that fits `schema`. */
export function readSchemaAnswer<T>(
  reply: string,
  schema: z.ZodType<T>,
  material?: string,
): Reading<T> {
  requireZod4(schema);
  const accept = (value: unknown): Reading<T> => {
    const { data, error } = schema.safeParse(value);
    if (!error) return { ok: true, value: data };
    const issues = error.issues
      .slice(0, MAX_ISSUES_SHOWN)
      .map(({ path, message }) => (path.length > 0 ? `${formatPlace(path)}: ${message}` : message));
    return { ok: false, problem: issues.join("; ") };
  };
  return readJsonAnswer(reply, accept, material);
}

/**
 * For a prompt whose material cannot be told from its examples of an answer. The reply may well
 * equal one of those, so it is doubted only among prose, and a repair then asks for it alone.
 */
export function readAnswerTo<T>(prompt: string, reply: string, schema: z.ZodType<T>): Reading<T> {
  const reading = readSchemaAnswer(reply, schema);
  if (!reading.ok || isBare(reply)) return reading;
  const likenessOf = likenessTo(prompt);
  const answers = findCandidates(reply).filter(({ value }) => schema.safeParse(value).success);
  return answers.some(({ value }) => likenessOf(value) === "same")
    ? { ok: false, problem: "the JSON may be a quotation of the prompt" }
    : reading;
}

/** Whether a reply is one JSON value, but for reasoning and a code fence. */
function isBare(reply: string): boolean {
  const unfenced = withoutReasoning(reply)
    .trim()
    .replace(/^```\w*|```$/g, "");
  return parseJsonOrNothing(unfenced) !== undefined;
}
