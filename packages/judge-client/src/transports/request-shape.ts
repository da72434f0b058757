import { isDeepStrictEqual } from "node:util";
import type { OutputSchema } from "../answers/output-schema.js";
import type { JudgeEvent } from "../types.js";
import type { ChatRequest, Dialect, Shape } from "./dialect.js";
import { CONSTRAINTS, describeKeywords, describeNumberEnums } from "./schema-keywords.js";
import type { ServiceError } from "./service-error.js";

const NAMES_FORMAT =
  /response_(format|schema)|json_(schema|object)|output_config(?!\.effort)|text\.format|structured output/i;
const NAMES_KEYWORD =
  /\b(min|max)(Length|Items)\b|['"](m(in|ax)imum|multipleOf|pattern|format|uniqueItems)['"]|invalid schema|too many states|not supported by xgrammar/i;
const NAMES_ENUM = /\benum\b/;
const NAMES_LIMIT = /max_(completion_|output_)?tokens/;
/** A limit that is too high is refused under any name. */
const ABOUT_THE_VALUE = /too large|at most|(less|greater) than|must be (between|<)|range|maximum/i;
const ABOUT_THE_PROMPT = /context|at least/i;

/** A part of a schema that some servers refuse, and how a schema does without it. */
type SchemaPart = { name: string; remove(json: OutputSchema["json"]): OutputSchema["json"] };

const NUMBER_ENUMS: SchemaPart = { name: "enums of numbers", remove: describeNumberEnums };
const BOUNDS: SchemaPart = {
  name: "bounds",
  remove: (json) => describeKeywords(json, CONSTRAINTS),
};

/** Learns which parameters a server takes, from the refusals that name one. No switch is undone. */
export class RequestShape {
  current: Shape;
  #testLimitsRefused = 0;
  readonly #refusedParts = new Set<SchemaPart>();
  readonly #initial: Shape;
  readonly #dialect: Dialect;
  readonly #emit: (event: JudgeEvent) => void;

  constructor(initial: Shape, dialect: Dialect, emit: (event: JudgeEvent) => void) {
    this.current = initial;
    this.#initial = initial;
    this.#dialect = dialect;
    this.#emit = emit;
  }

  /** The output limit of a model under test whose settings give none. */
  get testLimit(): number | undefined {
    return this.#dialect.testLimits[this.#testLimitsRefused];
  }

  /** As much of a schema as the server takes. */
  fitSchema(schema: OutputSchema): OutputSchema {
    const json = [...this.#refusedParts].reduce((left, part) => part.remove(left), schema.json);
    return { ...schema, json };
  }

  /** Stops asking for a format, of a server that puts formatted answers under `reasoning`. */
  dropFormat(sent: Shape): void {
    const { format } = this.current;
    if (sent.format !== "none" && format !== "none") this.#switch("format", format, "none");
  }

  /** Whether a request refused with `testLimit` at `sent` would now go out with a lower one. */
  lowerTestLimit(sent: number | undefined, { status = 0, message }: ServiceError): boolean {
    const { testLimits } = this.#dialect;
    const next = testLimits.indexOf(sent) + 1;
    const namesLimit = NAMES_LIMIT.test(message) && !ABOUT_THE_PROMPT.test(message);
    if (![400, 402, 422].includes(status) || !namesLimit || next === testLimits.length)
      return false;
    this.#testLimitsRefused = Math.max(this.#testLimitsRefused, next);
    return true;
  }

  /** Whether a request refused as `sent` would now go out differently. */
  adapt(sent: ChatRequest, { status = 0, param, message }: ServiceError): boolean {
    if (![400, 422, 501].includes(status)) return false;
    const refusal = `${param ?? ""} ${message}`;
    const namesLimit = sent.maxOutputTokens !== undefined && refusal.includes(sent.tokenLimit);
    if (namesLimit && !ABOUT_THE_VALUE.test(message)) {
      return this.#renameLimit(sent);
    }
    const namesEnum = sent.format === "json_schema" && NAMES_ENUM.test(message);
    if (namesEnum && this.#dropPart(sent, NUMBER_ENUMS)) return true;
    const namesKeyword = sent.format === "json_schema" && NAMES_KEYWORD.test(message);
    if (namesKeyword && this.#dropPart(sent, BOUNDS)) return true;
    return (namesKeyword || NAMES_FORMAT.test(refusal)) && this.#loosenFormat(sent, message);
  }

  #dropPart({ schema }: ChatRequest, part: SchemaPart): boolean {
    if (!schema || isDeepStrictEqual(schema.json, part.remove(schema.json))) return false;
    if (!this.#refusedParts.has(part)) {
      const change = { from: `${part.name} in the schema`, to: "a schema without them" };
      this.#emit({ type: "parameter-switched", ...change });
    }
    this.#refusedParts.add(part);
    return true;
  }

  #renameLimit({ tokenLimit }: Shape): boolean {
    const other = this.#dialect.tokenLimits.find((name) => name !== tokenLimit);
    if (!other || tokenLimit !== this.#initial.tokenLimit) return false;
    if (this.current.tokenLimit !== other) this.#switch("tokenLimit", tokenLimit, other);
    return true;
  }

  #loosenFormat({ format }: Shape, message: string): boolean {
    const { formats } = this.#dialect;
    const looser = formats[formats.indexOf(format) + 1];
    if (!looser) return false;
    // Requests in flight together are all refused alike.
    if (formats.indexOf(this.current.format) >= formats.indexOf(looser)) return true;
    const hasLeftSchemas = this.current.format !== this.#initial.format;
    if (hasLeftSchemas && message.includes("json_schema")) return false;
    this.#switch("format", format, looser);
    return true;
  }

  #switch<Part extends keyof Shape>(part: Part, from: Shape[Part], to: Shape[Part]): void {
    this.current = { ...this.current, [part]: to };
    this.#emit({ type: "parameter-switched", from, to });
  }
}
