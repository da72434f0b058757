import { isJsonObject, type Json } from "@plumbline/contracts";

const TEXT_KEY = /^(?:text|content|answer|response)$/;
/** The service's words on why it stopped. */
const ENDING_KEY = /^(?:(?:finish|stop)_?(?:reason|message|details)|incomplete_details|refusal)$/i;
/** An error, and the model's reasoning. */
const ASIDE_KEY = /^(?:error|thinking|reasoning\w*)$/i;
/** Unlike an ID, a model's name or a filter's category. */
const PROSE = /[\p{L}\p{P}]\s+\p{L}|\P{ASCII}/u;

/**
 * What a model may have written in a JSON response of any shape. It errs towards finding text,
 * since the start of an answer that is missed would be graded as a whole one.
 */
export function modelTextIn(json: Json, key = ""): string {
  if (ENDING_KEY.test(key) || ASIDE_KEY.test(key)) return "";
  if (typeof json === "string") return TEXT_KEY.test(key) || PROSE.test(json) ? json : "";
  if (Array.isArray(json)) return json.map((item) => modelTextIn(item, key)).join("");
  const entries = isJsonObject(json) ? Object.entries(json) : [];
  return entries.map(([name, value]) => modelTextIn(value, name)).join("");
}

/** Whether a path leads to why the model stopped, as that of a case that expects a refusal may. */
export function isAboutEnding(tokens: string[]): boolean {
  return tokens.some((key) => ENDING_KEY.test(key));
}
