import { isJsonObject, type Json } from "@plumbline/contracts";

const TEXT_KEY = /^(?:text|content|answer|response)$/;
/** The service's words on why it stopped, and the model's reasoning. */
const ASIDE_KEY = /^(?:stop_details|finish_?message|refusal|error|thinking|reasoning\w*)$/i;
/** Unlike an ID, a model's name or a filter's category. */
const PROSE = /[\p{L}\p{P}]\s+\p{L}|\P{ASCII}/u;

/**
 * What a model may have written in a JSON response of any shape. It errs towards finding text,
 * since the start of an answer that is missed would be graded as a whole one.
 */
export function modelTextIn(json: Json, key = ""): string {
  if (ASIDE_KEY.test(key)) return "";
  if (typeof json === "string") return TEXT_KEY.test(key) || PROSE.test(json) ? json : "";
  if (Array.isArray(json)) return json.map((item) => modelTextIn(item, key)).join("");
  const entries = isJsonObject(json) ? Object.entries(json) : [];
  return entries.map(([name, value]) => modelTextIn(value, name)).join("");
}
