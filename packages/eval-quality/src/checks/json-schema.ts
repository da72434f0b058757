import {
  type ExactJson,
  pointerTokens,
  type SchemaCheck,
  toJson,
  validatorOf,
} from "@plumbline/contracts";
import { pathOf } from "./name-operand.js";
import { withDeadline } from "./regex.js";

const usesPatterns = new WeakMap<object, boolean>();

/** Where a value first breaks a schema, and how. Nothing, where it fits. */
export function misfitOf(
  { literal: schema }: SchemaCheck,
  value: ExactJson,
): { path: string; problem: string } | "overran" | undefined {
  if (!usesPatterns.has(schema))
    usesPatterns.set(schema, /"pattern(?:Properties)?":/.test(JSON.stringify(schema)));
  const validate = () => validatorOf(schema).validate(toJson(value)).errors;
  const errors = withDeadline(validate, schema, !usesPatterns.get(schema));
  if (errors === "overran") return errors;
  // The first errors only say which part holds the one that matters.
  const error = errors.find(({ keyword }) => !LEADS_ON.includes(keyword)) ?? errors[0];
  if (!error) return undefined;
  const path = pathOf(pointerTokens(decodeURIComponent(error.instanceLocation.slice(1))));
  return { path, problem: error.error.replace(/^Instance\b/, "It").replace(/\.$/, "") };
}

const LEADS_ON = ["properties", "patternProperties", "items", "prefixItems", "allOf", "$ref", "if"];
